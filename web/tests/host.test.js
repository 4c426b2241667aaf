// Loading: offline, a new version, a frame in another page, and a browser that cannot draw.

import assert from "node:assert/strict";
import test from "node:test";

import { visitor } from "./harness.js";

test("after one visit it works offline, can be installed, and picks up a new version", async (t) => {
  const user = await visitor(t);
  await user.open();
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await user.context.newCDPSession(user.page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  user.host.isDown = true;
  await user.open("?scene=city&seed=7&step=3");
  await user.hears("Step 3: 70% alike");

  const build = () => user.page.locator("html").getAttribute("data-build");
  const old = String(await build());
  Object.assign(user.host, { isDown: false, change: (/** @type {string} */ text) => text.replaceAll(old, "1") });
  await user.open();
  await user.page.locator("#update").waitFor();
  await Promise.all([user.page.waitForEvent("load"), user.page.locator("#take-update").click()]);
  await user.started();
  assert.equal(await build(), "1");
  assert.equal((await user.page.evaluate(() => caches.keys())).length, 1);
});

test("it runs in a frame of another page, which it does not scroll", async (t) => {
  const user = await visitor(t);
  const frame = `<iframe src="${user.host.address}?scene=city&seed=7&step=3" width="800" height="600"></iframe>`;
  await user.page.setContent(`<div style="height: 500px"></div>${frame}`);
  await user.page.frameLocator("iframe").getByText("Step 3: 70% alike").waitFor({ state: "attached" });
  assert.equal(await user.page.evaluate(() => scrollY), 0);
});

test("without WebGL2 it says so, and downloads no program", async (t) => {
  const user = await visitor(t);
  await user.page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await user.page.goto(user.host.address);
  await user.page.getByRole("alert").filter({ hasText: "needs WebGL2" }).waitFor();
  const names = await user.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(!names.some((name) => name.includes("program")));
});
