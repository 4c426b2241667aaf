// What the page does for the program, and what it tells it. src/platform/web is the other side.

import { element, showFailure, uncover } from "./cover.js";
import { showOutline } from "./outline.js";

const MOST_FILE_BYTES = 64 * 2 ** 20;
const KEPT = "Your drawings and your last world are kept, if this browser allows storage.";

/** @type {(kind: string, text: string, number: number, bytes: Uint8Array) => void} */
let listener = () => {};

/** @param {string} kind */
function tell(kind, text = "", number = 0, bytes = new Uint8Array()) {
  listener(kind, text, number, bytes);
}

/**
 * @param {string} message
 * @param {string} detail
 */
function stop(message, detail) {
  showFailure(`${message} ${KEPT}`, detail);
  // The program may be in the middle of a call.
  setTimeout(() => {
    const last = listener;
    listener = () => {};
    last("leave", "", 0, new Uint8Array());
  });
}

/**
 * @param {"picked" | "dropped"} kind
 * @param {File | undefined} file
 */
async function open(kind, file) {
  if (!file) return;
  if (file.size > MOST_FILE_BYTES) {
    return tell("complaint", `${file.name} is past the 64 MiB that a page opens. The desktop program takes more`);
  }
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (bytes) tell(kind, file.name, 0, new Uint8Array(bytes));
  else tell("complaint", `cannot read ${file.name}`);
}

/**
 * Where storage is forbidden, even naming it throws.
 * @template T
 * @param {() => T} read
 * @param {T} otherwise
 */
function fromStorage(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/** A timer of 0 waits 4 ms when it is nested, and a second in a hidden tab. A message does not. */
const soon = new MessageChannel();
/** @type {(() => void)[]} */
const waiting = [];
soon.port1.onmessage = () => waiting.shift()?.();

/** A sound that has had to wait longer than this, in milliseconds, no longer matches the screen. */
const LATEST_SOUND = 300;
/** @type {AudioContext | undefined} */
let audio;
let audioTimer = 0;

/** Starts the speaker, which rests again after a few seconds. A browser allows the first start only in a gesture. */
async function wakeAudio() {
  const context = (audio ??= new AudioContext());
  clearTimeout(audioTimer);
  audioTimer = setTimeout(() => context.suspend().catch(() => {}), 4000);
  await context.resume();
  return context;
}

export const host = {
  address: () => location.href,
  isEmbedded: () => window !== window.top,
  hasCoarsePointer: () => matchMedia("(pointer: coarse)").matches,
  chooseFile: () => element("picker", HTMLInputElement).click(),
  storedKeys: () => fromStorage(() => Object.keys(localStorage), []),
  cancel: (/** @type {number} */ timer) => clearTimeout(timer),
  stored: (/** @type {string} */ key) => fromStorage(() => localStorage.getItem(key), null),
  fail: (/** @type {string} */ reason) => stop("Neighbours had to stop.", reason),

  /** @param {typeof listener} next */
  listen(next) {
    listener = next;
  },

  /** @param {string} text */
  askForText(text) {
    const [dialog, field] = [element("typing", HTMLDialogElement), element("typed", HTMLInputElement)];
    if (dialog.open) return;
    Object.assign(field, { value: text, inputMode: /^\d+$/.test(text) ? "numeric" : "text" });
    dialog.returnValue = "";
    dialog.onclose = () => {
      element("board", HTMLElement).focus({ preventScroll: true });
      tell(dialog.returnValue === "done" ? "typed" : "not typed", field.value);
    };
    dialog.showModal();
    field.select();
  },

  /** @param {string} json */
  describe(json) {
    showOutline(JSON.parse(json), (name, value) => tell("control", name, value));
    requestAnimationFrame(uncover);
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  /**
   * @param {Int16Array} samples A view of the program's memory, which lasts only for this call.
   * @param {number} sampleRate
   */
  playSound(samples, sampleRate) {
    if (!audio) return;
    const [levels, askedAt] = [Float32Array.from(samples, (sample) => sample / 2 ** 15), performance.now()];
    const start = (/** @type {AudioContext} */ context) => {
      const buffer = context.createBuffer(1, levels.length, sampleRate);
      buffer.copyToChannel(levels, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start();
    };
    const isWaiting = audio.state !== "running";
    if (!isWaiting) start(audio);
    wakeAudio()
      .then((context) => isWaiting && performance.now() - askedAt < LATEST_SOUND && start(context))
      .catch(() => {});
  },

  /**
   * @param {string} key
   * @param {string | undefined} value
   */
  store(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
      return undefined;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return `this browser's storage is ${isFull ? "full" : "switched off"}. Use File to save what you want to keep`;
    }
  },

  /**
   * @param {number} milliseconds
   * @param {() => void} callback
   */
  after(milliseconds, callback) {
    if (milliseconds > 0) return setTimeout(callback, Math.min(milliseconds, 2 ** 31 - 1));
    waiting.push(callback);
    soon.port2.postMessage(null);
    return 0;
  },
};

/** The canvas takes every key, so those that are the browser's are let through here. */
function leaveKeysToBrowser() {
  let lastKey = "";
  const leave = (/** @type {KeyboardEvent} */ event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && !"aosyz".includes(event.key.toLowerCase());
    const isLeaving = event.key === "Tab" && lastKey === "Escape";
    if (["F5", "F11", "F12"].includes(event.key) || isLeaving) event.stopPropagation();
    else if (isCommand) event.preventDefault = () => {};
    if (event.key !== "Shift") lastKey = event.key;
  };
  addEventListener("keydown", leave, { capture: true });
}

export function hearEvents() {
  const picker = element("picker", HTMLInputElement);
  picker.onchange = () => open("picked", picker.files?.[0]).then(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open("dropped", event.dataTransfer?.files[0]);
  });
  addEventListener("hashchange", () => location.hash.includes("=") && tell("link", location.href));
  addEventListener("pagehide", () => tell("leave"));
  document.addEventListener("visibilitychange", () => tell(document.hidden ? "leave" : "input"));
  for (const type of ["input", "keydown", "keyup", "paste", "copy", "cut", "compositionend"]) {
    addEventListener(type, () => tell("input"));
    // What is typed in the page's own field is not for the canvas, whose library listens to the whole page.
    element("typing", HTMLElement).addEventListener(type, (event) => event.stopPropagation());
  }
  for (const type of ["mousedown", "pointerup", "touchend", "keydown"]) {
    // With no speaker, the page is silent.
    addEventListener(type, () => wakeAudio().catch(() => {}), { capture: true });
  }
  element("board", HTMLCanvasElement).addEventListener("webglcontextlost", () =>
    stop("The browser took the graphics away, as it may when they restart or memory is short.", ""),
  );
  addEventListener("error", ({ error }) => {
    // A panic has told of itself by now. Running out of memory does not.
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      stop("This world is too large for the tab. The desktop program takes larger ones.", error.message);
    }
  });
  leaveKeysToBrowser();
}
