// Downloads the program and starts it.

import { element, showFailure, showProgress } from "./cover.js";
import { hearEvents, host } from "./host.js";
import { guessLanguage } from "./words.js";

const { build, bytes } = document.documentElement.dataset;

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** The program, as the response that a host would give if it sent WebAssembly unzipped. */
async function download() {
  const response = await fetch(`program.bin?${build}`);
  if (!response.ok || !response.body) throw new Error(`program.bin: ${response.status} ${response.statusText}`);
  let received = 0;
  const counted = new TransformStream({
    transform(chunk, stream) {
      showProgress((received += chunk.length) / Number(bytes));
      stream.enqueue(chunk);
    },
  });
  const unzipped = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped, { headers: { "Content-Type": "application/wasm" } });
}

/** Has the page kept for use offline, and offers a newer one when that has arrived. */
async function keepOffline() {
  const { serviceWorker } = navigator;
  const update = element("update", HTMLElement);
  if (serviceWorker.controller && !new URLSearchParams(location.search).has("kiosk")) {
    serviceWorker.oncontrollerchange = () => (update.hidden = false);
  }
  element("take-update", HTMLElement).onclick = () => location.reload();
  element("leave-update", HTMLElement).onclick = () => (update.hidden = true);
  await (await serviceWorker.register("offline.js")).update();
}

async function start() {
  await guessLanguage();
  if (location.protocol === "file:") {
    return showFailure("This page must come from a web server, and not straight from a folder.");
  }
  if (!("WebAssembly" in window && "DecompressionStream" in window)) {
    return showFailure("This browser is too old for Neighbours. Any from the middle of 2023 on will do.");
  }
  if (!hasWebGl2()) {
    return showFailure(
      "Neighbours needs WebGL2, which this browser lacks or has switched off.",
      "Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  Object.assign(globalThis, { neighboursHost: host });
  hearEvents();
  const [bindings, program] = await Promise.all([
    import(`./program.js?${build}`),
    WebAssembly.compileStreaming(download()),
  ]);
  await bindings.default({ module_or_path: program });
}

start()
  .catch((error) => showFailure("Neighbours could not be loaded. Check the connection.", String(error)))
  .then(keepOffline)
  // A page that is served without HTTPS, or that may not store anything, still works online.
  .catch(() => {});
