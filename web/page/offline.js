// The service worker, which keeps one whole build of the page for use offline.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const BUILD = "__BUILD__";
// One host may have several pages, each in a folder of its own.
const PREFIX = `neighbours ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD;

/** The page asks for these by its build, so the copies that it has just downloaded will do. */
const BY_BUILD = ["program.bin", "program.js", "start.js", "page.css"].map((file) => `${file}?${BUILD}`);
const SCRIPTS = ["cover.js", "host.js", "outline.js", "words.js"];
const BY_NAME = ["index.html", ...SCRIPTS, "manifest.json", "icon.svg", "icon-192.png"];

async function keepThisBuild() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...BY_BUILD, ...BY_NAME.map((file) => new Request(file, { cache: "reload" }))]);
  await worker.skipWaiting();
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.split(/[?#]/)[0];
  const isPage = [worker.registration.scope, `${worker.registration.scope}index.html`].includes(path ?? "");
  const kept = await (await caches.open(CACHE)).match(isPage ? "index.html" : request);
  // Some hosts redirect index.html to its folder, and a navigation may not be answered with a redirect.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
