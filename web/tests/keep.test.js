// Files, links and stored data.

import assert from "node:assert/strict";
import test from "node:test";

import { native, visitor } from "./harness.js";

test("a saved world goes to the desktop program, and comes back by picker and by drop", async (t) => {
  const user = await visitor(t);
  await user.open("?scene=city&seed=3&step=2");
  await user.hears("Step 2:");
  const saved = await user.download(() => user.page.keyboard.press("Control+s"));
  assert.equal(saved.name, "city-step-2.neighbours");
  const last = "--format csv --print last";
  assert.equal(native(`city --from - --steps 4 ${last}`, saved.bytes.toString()), native(`city --seed 3 --steps 6 ${last}`));

  await user.open("?scene=life");
  const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.page.keyboard.press("Control+o")]);
  await chooser.setFiles({ name: saved.name, mimeType: "", buffer: saved.bytes });
  await user.hears("Step 2:");

  await user.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 3, y = 3\nbo$2bo$3o!"], "<i>glider.rle"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await user.hears("Opened <i>glider.rle");
});

test("Share copies a link that gives a hand-drawn board to someone else", async (t) => {
  const [one, other] = [await visitor(t), await visitor(t)];
  await one.open("?model=life&set.fill=0&seed=1&step=0");
  await one.drag([450, 250], [600, 300]);
  const drawn = await one.download(() => one.page.keyboard.press("Control+s"));
  await one.tap([805, 30], [650, 75]);
  const link = await one.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${one.host.address}#v=1&world=`), link);

  await other.open(link.replace(one.host.address, ""));
  const received = await other.download(() => other.page.keyboard.press("Control+s"));
  assert.equal(received.bytes.toString(), drawn.bytes.toString());
  await other.hears(/Step 0: [1-9]\d alive/);

  await other.open(link.replace(one.host.address, "").slice(0, -9));
  await other.hears("damaged or cut short");
  await other.open("?scene=<img src=x>");
  await other.hears('there is no scene "<img src=x>"');
  await other.open("?model=city&set.size=3000");
  await other.hears("the limit is 4000000 houses");
});

test("cells are pasted from the clipboard", async (t) => {
  const user = await visitor(t);
  await user.open("?model=life&set.fill=0&seed=1&step=0");
  await user.page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 3\nbo$2bo$3o!"));
  await user.page.mouse.move(500, 280);
  await user.page.keyboard.press("Control+v");
  await user.frames();
  await user.tap([500, 280]);
  await user.hears("Step 0: 5 alive");
});

test("a drawing and the preferences outlast a lost graphics context", async (t) => {
  const user = await visitor(t);
  await user.open("?model=life&set.fill=0&seed=1&step=0");
  await user.tap([450, 250], [500, 250]);
  await user.page.keyboard.press("p");
  await user.hears("Step 0: 2 alive");
  await user.page.evaluate(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
  );
  await user.page.getByRole("alert").filter({ hasText: "took the graphics away" }).waitFor();

  await user.open();
  await user.tap([620, 445]);
  await user.hears("Step 0: 2 alive");
  assert.ok(await user.page.evaluate(() => localStorage.getItem("neighbours/preferences.json")));
});

for (const [state, spoil] of /** @type {[string, () => void][]} */ ([
  [
    "full",
    () => {
      for (let size = 2 ** 23, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(`${key}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    },
  ],
  [
    "switched off",
    () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("", "SecurityError");
        },
      }),
  ],
])) {
  test(`with storage ${state} it says so, and a drawing can still be saved`, async (t) => {
    const user = await visitor(t);
    await user.page.addInitScript(spoil);
    await user.open("?model=life&set.fill=0&seed=1&step=0");
    await user.tap([450, 350]);
    await user.hears(`storage is ${state}`);
    const { bytes } = await user.download(() => user.page.keyboard.press("Control+s"));
    assert.match(native("life - --steps 0 --format csv", bytes.toString()), /^0,1$/m);
  });
}

test("Sacramento is laid out in the page as it is on the desktop", async (t) => {
  const user = await visitor(t);
  await user.open("?scene=city-sacramento&seed=3&step=1");
  await user.hears("Step 1:");
  const saved = await user.download(() => user.page.keyboard.press("Control+s"));
  const map = "--map sacramento --groups black,white,asian,hispanic,other --scale 500 --seed 3";
  assert.equal(
    native("city --from - --steps 1 --print last", saved.bytes.toString()).split("#")[0],
    native(`city ${map} --steps 2 --print last`).split("#")[0],
  );
});

test("a lesson opens by drop, and its link gives it to a pupil", async (t) => {
  const [teacher, pupil] = [await visitor(t), await visitor(t)];
  await teacher.open("?scene=life");
  await teacher.page.evaluate((lesson) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([lesson], "lesson.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, native("lesson"));
  await teacher.hears("Our street");
  await teacher.tap([805, 30], [650, 75]);
  const link = await teacher.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.includes("&lesson="), link);

  await pupil.open(link.replace(teacher.host.address, ""));
  await pupil.hears("Our street");
});
