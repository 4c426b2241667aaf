// Playing: by mouse, by touch and by screen reader, with the desktop program's figures.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test from "node:test";

import { DESKTOP, PHONE, native, visitor } from "./harness.js";

/** @typedef {import("./harness.js").Point} Point */

/** @type {Point[]} */
const SHARE_THE_FIGURES = [[805, 30], [650, 163]];

for (const [link, command] of [
  ["model=city&set.threshold=60&with=restless", "city --threshold 60 --with restless"],
  ["model=city&set.size=20&set.order=in-turn&with=logit", "city --size 20 --order in-turn --with logit"],
  ["model=city&set.threshold=70&with=walk", "city --threshold 70 --with walk"],
  ["model=life&set.size=130x70", "life --size 130x70"],
  ["model=life&set.rule=345/2/4", "life --rule 345/2/4"],
  ["model=life&set.rule=B2/S34H", "life --rule B2/S34H"],
  ["model=survival&set.picks=50", "survival --picks 50"],
]) {
  test(`a link to ${command} gives the figures of the desktop program`, async (t) => {
    const user = await visitor(t);
    await user.open(`?v=1&${link}&seed=11&step=25`);
    await user.hears(/(Step|Test) 25:/);
    const { bytes } = await user.download(() => user.tap(...SHARE_THE_FIGURES));
    assert.equal(bytes.toString(), native(`${command} --seed 11 --steps 25 --format csv`));
    assert.deepEqual(user.strayRequests, []);
  });
}

test("a model of the user's builds to a page of its own, with the desktop program's figures", async (t) => {
  const user = await visitor(t);
  user.host.folder = "../dist/test-sugarscape";
  await user.open();
  await user.hears("Sugarscape");
  await user.open("?v=1&model=sugarscape&set.vision=3&set.replace=on&seed=11&step=25");
  await user.hears("Step 25:");
  const { bytes } = await user.download(() => user.tap(...SHARE_THE_FIGURES));
  const command = "sugarscape --vision 3 --replace on --seed 11 --steps 25 --format csv";
  assert.equal(bytes.toString(), native(command, "", "examples/sugarscape"));
});

test("a file parameter is chosen with the picker, and gives the desktop program's figures", async (t) => {
  const map = join(mkdtempSync(join(tmpdir(), "neighbours-")), "hills.txt");
  t.after(() => rmSync(dirname(map), { recursive: true }));
  writeFileSync(map, "012344321001234432100123443210\n".repeat(20));
  const user = await visitor(t);
  user.host.folder = "../dist/test-sugarscape";
  await user.open("?v=1&model=sugarscape&seed=11&step=3");
  await user.hears("Step 3:");
  const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.tap([150, 467])]);
  await chooser.setFiles(map);
  await user.hears("Step 0:");
  const { bytes } = await user.download(() => user.tap(...SHARE_THE_FIGURES));
  const command = `sugarscape --map ${map} --seed 11 --steps 0 --format csv`;
  assert.equal(bytes.toString(), native(command, "", "examples/sugarscape"));
});

test("the Lab and the census give the desktop program's results", async (t) => {
  const user = await visitor(t);
  await user.open("?tab=lab&model=city&vary=threshold=30,70&runs=3&steps=20&seed=5");
  await user.frames(30);
  const sweep = await user.download(() => user.tap([175, 608], [200, 505]));
  assert.equal(sweep.bytes.toString(), native("sweep --vary threshold=30,70 --runs 3 --steps 20 --seed 5 --format csv"));

  await user.open("?tab=census&box=3");
  await user.frames(30);
  const census = await user.download(() => user.tap([125, 608], [125, 505]));
  assert.equal(census.bytes.toString(), native("census --box 3 --format csv"));
});

test("the page answers while a census of 33 million patterns is being taken", async (t) => {
  const user = await visitor(t);
  await user.open("?tab=census&box=5");
  await user.press("City");
  await user.hears(/Running|alike/);
});

/** @type {[string, typeof DESKTOP, Point[]][]} */
const GREEN_MAKERS = [
  ["mouse", DESKTOP, [[540, 205], [830, 205]]],
  ["touch", PHONE, [[80, 105], [280, 105]]],
];
for (const [name, device, squares] of GREEN_MAKERS) {
  test(`the first chapter is played by ${name}`, async (t) => {
    const user = await visitor(t, device);
    await user.open("?scene=story-meet&seed=1");
    await user.hears("4 of my 8");
    await user.tap(...squares);
    await user.hears("2 of my 8");
    await user.tap(...squares.slice(0, 1));
    await user.press("Next");
    await user.hears("A small town");
  });
}

test("a finger that rests before it drags moves a resident, and a seed is typed on screen", async (t) => {
  const user = await visitor(t, PHONE);
  const board = async () => {
    const { bytes } = await user.download(() => user.tap([332, 25], [100, 120], [100, 417]));
    return bytes.toString().split("\n").find((row) => row.includes("G"));
  };
  await user.open("?model=city&set.size=6&seed=1&step=0");
  assert.match((await board()) ?? "", /^.GGGGG$/);
  await user.drag([92, 92], [33, 92]);
  assert.match((await board()) ?? "", /^G.GGGG$/);

  await user.tap([180, 25]);
  for (let swipe = 0; swipe < 3; swipe++) await user.drag([10, 560], [10, 290]);
  await user.tap([300, 410]);
  // An on-screen keyboard opens for a real field, and sends text with no keys.
  await user.page.locator("input:focus").waitFor();
  await user.page.keyboard.insertText("123");
  await user.page.getByRole("button", { name: "Done" }).tap();
  await user.frames();
  await user.tap([180, 610]);
  const { bytes } = await user.download(() => user.tap([332, 25], [100, 75], [100, 165]));
  assert.equal(JSON.parse(bytes.toString()).world.seed, 123);
});

test("a level of the Planner is lost with no plan, as on the desktop", async (t) => {
  const user = await visitor(t);
  await user.open("?v=1&scene=planner-4");
  await user.press("Play");
  await user.hears("Left alone, the town ends with only 4 hearts");
});

test("the story speaks the language of its link", async (t) => {
  const user = await visitor(t);
  await user.open("?v=1&scene=story-meet&language=de");
  await user.hears("Ein Bewohner");
});

test("a screen reader can choose a chapter, turn its dial and run it", async (t) => {
  const user = await visitor(t);
  await user.open();
  await user.press("Story");
  await user.press("Turn the dial");
  await user.page.getByRole("slider").fill("50");
  await user.frames();
  await user.press("Run it");
  await user.hears(/\b(8[5-9]|9[01])% alike, 0 unhappy/);
  assert.equal(await user.page.getByRole("heading").textContent(), "Turn the dial");
});

test("a kiosk shows only the story, and starts over when it is left", async (t) => {
  const user = await visitor(t, PHONE);
  await user.open("?kiosk&idle=5");
  await user.tap([180, 200]);
  await user.hears("Meet one resident");
  assert.equal(await user.page.getByRole("button", { name: "City" }).count(), 0);
  await user.hears("What do simple rules");
});
