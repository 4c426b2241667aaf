// What covers the page while the program loads, and if it cannot go on.

import { translated } from "./words.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const cover = element("cover", HTMLElement);

/** @param {number} share */
export function showProgress(share) {
  element("progress", HTMLProgressElement).value = share;
}

export function hasFailed() {
  return cover.classList.contains("failed");
}

export function uncover() {
  cover.hidden = !hasFailed();
}

/**
 * Only the first failure is shown, since the rest follow from it.
 * @param {string} message
 * @param {string} detail
 */
export function showFailure(message, detail = "") {
  if (hasFailed()) return;
  cover.classList.add("failed");
  cover.hidden = false;
  element("message", HTMLElement).textContent = translated(message);
  element("detail", HTMLElement).textContent = translated(detail);
  element("progress", HTMLElement).hidden = true;
  element("outline", HTMLElement).hidden = true;
  const reload = element("reload", HTMLButtonElement);
  reload.hidden = false;
  reload.onclick = () => location.reload();
}
