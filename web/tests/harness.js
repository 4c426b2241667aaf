// Serves the built page from a folder of a host, and drives it in Chromium.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {[number, number]} Point */

const { BUILT = "../target/debug", CHROMIUM, PICTURES, PATIENCE = "120" } = process.env;
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);

export const DESKTOP = { viewport: { width: 1024, height: 640 } };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  userAgent: "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36",
};

const browser = await chromium.launch({
  executablePath: CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(() => browser.close());

/**
 * What the desktop program prints.
 * @param {string} words
 */
export function native(words, input = "", program = "neighbours") {
  return execFileSync(join(BUILT, program), words.split(" "), { encoding: "utf8", input, stdio: "pipe" });
}

/** A host that knows no more than the types of a few files. */
async function serve() {
  const host = { isDown: false, address: "", folder: "../dist/test", change: (/** @type {string} */ text) => text };
  const server = createServer((request, response) => {
    const name = request.url?.match(/^\/some\/folder\/([\w.-]*)(\?|$)/)?.[1];
    if (host.isDown) return request.destroy();
    try {
      const file = name === "" ? "index.html" : String(name);
      const [bytes, type] = [readFileSync(join(host.folder, file)), TYPES.get(extname(file))];
      response.writeHead(200, { "Content-Type": type ?? "application/octet-stream" });
      return response.end(type ? host.change(bytes.toString()) : bytes);
    } catch {
      return response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  host.address = `http://localhost:${port}/some/folder/`;
  return { host, server };
}

/**
 * A visitor with a fresh browser profile, and a host of their own.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export async function visitor(test, device = DESKTOP) {
  const { host, server } = await serve();
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ locale: "en-GB", ...device, permissions });
  context.setDefaultTimeout(1000 * Number(PATIENCE));
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  /** @type {string[]} */
  const strayRequests = [];
  context.on("request", (request) => {
    if (!request.url().replace("blob:", "").startsWith(new URL(host.address).origin)) strayRequests.push(request.url());
  });
  test.after(async () => {
    if (PICTURES) await page.screenshot({ path: join(PICTURES, `${test.name.replace(/\W+/g, "-")}.png`) });
    await context.close();
    server.closeAllConnections();
    server.close();
  });

  /** Frames are slow in software, so input waits for them and not for the clock. */
  const frames = async (count = 4) => {
    for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {Point[]} points
   */
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  const started = () => page.locator("#cover").waitFor({ state: "hidden" }).then(() => frames());

  return {
    page,
    context,
    host,
    strayRequests,
    frames,
    started,

    async open(link = "") {
      await page.goto("about:blank");
      await page.goto(host.address + link);
      await started();
    },

    /**
     * Waits for the words that a screen reader is given.
     * @param {string | RegExp} hasText
     */
    hears: (hasText) => page.locator("#outline").filter({ hasText }).waitFor({ state: "attached" }),

    /**
     * Presses one of the page's real buttons.
     * @param {string} name
     */
    async press(name) {
      await page.getByRole("button", { name, exact: true }).dispatchEvent("click");
      await frames();
    },

    /** @param {Point[]} points */
    async tap(...points) {
      for (const [x, y] of points) {
        if (device.hasTouch) {
          await touch("touchStart", [x, y]);
          await frames(2);
          await touch("touchEnd");
        } else {
          await page.mouse.move(x, y);
          await frames(2);
          await page.mouse.click(x, y);
        }
        await frames();
      }
    },

    /**
     * Drags, after resting for longer than a long press takes.
     * @param {Point} from
     * @param {Point} to
     */
    async drag(from, to) {
      /** @param {Point} point */
      const move = (point) => (device.hasTouch ? touch("touchMove", point) : page.mouse.move(...point)).then(() => frames());
      await (device.hasTouch ? touch("touchStart", from) : move(from).then(() => page.mouse.down()));
      await sleep(1500);
      await frames();
      await move([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
      await move(to);
      await (device.hasTouch ? touch("touchEnd") : page.mouse.up());
      await frames();
    },

    /**
     * The file that `cause` has the page download.
     * @param {() => Promise<unknown>} cause
     */
    async download(cause) {
      const [download] = await Promise.all([page.waitForEvent("download"), cause()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
  };
}
