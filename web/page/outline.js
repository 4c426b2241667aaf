// The screen as words and real buttons, for screen readers.

import { element } from "./cover.js";
import { speak } from "./words.js";

/**
 * @typedef {{ name: string, label: string, percent: number | null }} Control
 * @typedef {{ heading: string, text: string, notice: string, controls: Control[], tabs: Control[] }} Contents
 * @typedef {Contents & { language: string }} Outline
 * @typedef {(name: string, value: number) => void} Work
 */

/** Words that change faster than this are not read out until they rest. */
const REST_MILLISECONDS = 500;

let timer = 0;

/**
 * @param {Outline} outline
 * @param {Work} work
 */
export function showOutline(outline, work) {
  speak(outline.language);
  const hadFocus = element("outline", HTMLElement).contains(document.activeElement);
  showControls(element("controls", HTMLElement), outline.controls, work);
  showControls(element("tabs", HTMLElement), outline.tabs, work);
  if (hadFocus && document.activeElement === document.body) {
    element("outline", HTMLElement).querySelector("button")?.focus();
  }
  setText("notice", outline.notice);
  setText("heading", outline.heading);
  clearTimeout(timer);
  timer = setTimeout(() => setText("text", outline.text), REST_MILLISECONDS);
}

/**
 * Text that is set again is read out again.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const found = element(id, HTMLElement);
  if (found.textContent !== text) found.textContent = text;
}

/**
 * Controls that stay are kept, so that the focus stays on them.
 * @param {HTMLElement} parent
 * @param {Control[]} controls
 * @param {Work} work
 */
function showControls(parent, controls, work) {
  for (const child of [...parent.children]) {
    if (!controls.some(({ name }) => name === child.getAttribute("name"))) child.remove();
  }
  controls.forEach((control, place) => {
    const child = [...parent.children].find((it) => it.getAttribute("name") === control.name) ?? make(control, work);
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
    if (child instanceof HTMLInputElement) {
      child.value = String(control.percent);
      child.setAttribute("aria-label", control.label);
    } else if (child.textContent !== control.label) {
      child.textContent = control.label;
    }
  });
}

/**
 * @param {Control} control
 * @param {Work} work
 */
function make({ name, percent }, work) {
  if (percent === null) {
    return Object.assign(document.createElement("button"), { name, onclick: () => work(name, 0) });
  }
  const slider = Object.assign(document.createElement("input"), { name, type: "range", step: "5" });
  slider.oninput = () => work(name, slider.valueAsNumber);
  return slider;
}
