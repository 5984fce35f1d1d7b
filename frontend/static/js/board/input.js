/** Turns taps, drags and keys into choices of dots. */

import { dotNear } from "./geometry.js";

/** @import {Point} from "./geometry.js" */

/**
 * @typedef {object} Input
 * @property {() => number | null} held
 * @property {(dot: number | null) => void} choose hold a dot, join it to the held one, or let go
 * @property {(at: Point | null, dot: number | null) => void} aim
 */

const DRAG_FROM_UNITS = 4;

/** @param {HTMLElement} element @param {Point[]} points @param {Input} input @param {AbortSignal} signal */
export function listenToPointers(element, points, input, signal) {
  /** @template {keyof HTMLElementEventMap} T @param {T} type @param {(event: HTMLElementEventMap[T]) => void} listener */
  const on = (type, listener) => element.addEventListener(type, listener, { signal });
  const reach = points.length > 6 ? 11 : 15;
  /** @type {{id: number, start: Point, heldBefore: number | null, dragged: boolean} | null} */
  let press = null;
  let lastPointerAt = Number.NEGATIVE_INFINITY;

  /** @param {PointerEvent} event */
  function locate(event) {
    const box = element.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 100;
    const y = ((event.clientY - box.top) / box.height) * 100;
    return { at: { x, y }, dot: dotNear(points, { x, y }, reach) };
  }

  on("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const { at, dot } = locate(event);
    press = { id: event.pointerId, start: at, heldBefore: input.held(), dragged: false };
    element.setPointerCapture(event.pointerId);
    if (input.held() === null) input.choose(dot);
    else input.aim(at, dot);
  });

  on("pointermove", (event) => {
    if (press ? event.pointerId !== press.id : input.held() === null) return;
    const { at, dot } = locate(event);
    if (press && !press.dragged) {
      const { start } = press;
      press.dragged = Math.hypot(at.x - start.x, at.y - start.y) > DRAG_FROM_UNITS;
      const origin = dotNear(points, start, reach);
      if (origin !== null && origin !== input.held() && press.heldBefore !== null) {
        // Leaving another dot starts a new line there; a wobble within it is still a tap.
        press.dragged = dot !== origin;
        if (press.dragged) {
          input.choose(null);
          input.choose(origin);
        }
      }
    }
    input.aim(at, dot);
  });

  on("pointerup", (event) => {
    lastPointerAt = event.timeStamp;
    if (event.pointerId !== press?.id) return;
    const { dot } = locate(event);
    const wasFirstTap = press.heldBefore === null && dot === input.held();
    press = null;
    input.aim(null, null);
    if (!wasFirstTap && input.held() !== null) input.choose(dot);
  });

  on("pointercancel", () => {
    press = null;
    input.choose(null);
  });
  on("pointerleave", () => press || input.aim(null, null));
  on("contextmenu", (event) => event.preventDefault());

  // Enter, Space and screen readers click without a pointer. A pointer's own click is skipped.
  on("click", (event) => {
    if (event.detail !== 0 && event.timeStamp - lastPointerAt < 500) return;
    const button = event.target instanceof Element && event.target.closest("[data-dot]");
    if (button) input.choose(Number(button.getAttribute("data-dot")));
  });
}

/** The dot that a key names. A layout without Latin letters goes by the key's place.
 * @param {KeyboardEvent} event
 */
function dotOfKey({ key, code }) {
  const typed = key.charCodeAt(0) > 127 ? code.replace("Key", "") : key;
  return typed.length === 1 ? typed.toUpperCase().charCodeAt(0) - 65 : -1;
}

/** Letters choose dots from anywhere on the page; arrows walk round them.
 * @param {HTMLElement} element @param {HTMLElement[]} dots @param {Input} input @param {AbortSignal} signal
 */
export function listenToKeys(element, dots, input, signal) {
  /** @param {KeyboardEvent} event */
  function chooseByLetter(event) {
    if (!isPageKey(event) || event.repeat || !element.offsetParent) return;
    const dot = dotOfKey(event);
    if (event.key === "Escape") input.choose(null);
    else if (dot >= 0 && dot < dots.length) {
      event.preventDefault();
      input.choose(dot);
    }
  }

  /** @param {KeyboardEvent} event */
  function moveFocus(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const from = dots.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    if (!step || from < 0 || !element.classList.contains("active")) return;
    event.preventDefault();
    event.stopPropagation();
    dots[(from + step + dots.length) % dots.length].focus();
  }

  document.addEventListener("keydown", chooseByLetter, { signal });
  element.addEventListener("keydown", moveFocus, { signal });
}

/** Whether a key is meant for the page, not for a field, an open menu or dialog, or the browser.
 * @param {KeyboardEvent} event
 */
export function isPageKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (document.querySelector('dialog[open], [aria-expanded="true"]')) return false;
  const fields = "input:not([type=radio], [type=checkbox]), textarea, select";
  return !(event.target instanceof Element && event.target.closest(fields));
}
