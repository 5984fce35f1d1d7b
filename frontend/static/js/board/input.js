/** Turns taps, drags and keys into choices of dots. */

import { dotNear } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

/**
 * @typedef {object} Hand
 * @property {() => number | null} held
 * @property {(dot: number | null) => void} choose hold a dot, join it to the held one, or let go
 * @property {(at: Point | null, dot: number | null) => void} aim
 */

const DRAG_FROM_UNITS = 4;

/** @param {HTMLElement} element @param {Point[]} points @param {Hand} hand */
export function listenToPointers(element, points, hand) {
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

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const { at, dot } = locate(event);
    press = { id: event.pointerId, start: at, heldBefore: hand.held(), dragged: false };
    element.setPointerCapture(event.pointerId);
    if (hand.held() === null) hand.choose(dot);
    else hand.aim(at, dot);
  });

  element.addEventListener("pointermove", (event) => {
    if (press ? event.pointerId !== press.id : hand.held() === null) return;
    const { at, dot } = locate(event);
    if (press && !press.dragged) {
      const { start } = press;
      press.dragged = Math.hypot(at.x - start.x, at.y - start.y) > DRAG_FROM_UNITS;
      const origin = dotNear(points, start, reach);
      if (origin !== null && origin !== hand.held() && press.heldBefore !== null) {
        // Leaving another dot starts a new line there; a wobble within it is still a tap.
        press.dragged = dot !== origin;
        if (press.dragged) {
          hand.choose(null);
          hand.choose(origin);
        }
      }
    }
    hand.aim(at, dot);
  });

  element.addEventListener("pointerup", (event) => {
    lastPointerAt = event.timeStamp;
    if (event.pointerId !== press?.id) return;
    const { dot } = locate(event);
    const wasFirstTap = press.heldBefore === null && dot === hand.held();
    press = null;
    hand.aim(null, null);
    if (!wasFirstTap && hand.held() !== null) hand.choose(dot);
  });

  element.addEventListener("pointercancel", () => {
    press = null;
    hand.choose(null);
  });
  element.addEventListener("pointerleave", () => press || hand.aim(null, null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  // Enter, Space and screen readers click without a pointer. A pointer's own click is skipped.
  element.addEventListener("click", (event) => {
    if (event.detail !== 0 && event.timeStamp - lastPointerAt < 500) return;
    const button = event.target instanceof Element && event.target.closest("[data-dot]");
    if (button) hand.choose(Number(button.getAttribute("data-dot")));
  });
}

/** Letters choose dots from anywhere on the page; arrows walk round them.
 * @param {HTMLElement} element @param {HTMLElement[]} dots @param {Hand} hand
 */
export function listenToKeys(element, dots, hand) {
  document.addEventListener("keydown", (event) => {
    if (!isPageKey(event) || event.repeat || !element.offsetParent) return;
    const dot = event.key.length === 1 ? event.key.toUpperCase().charCodeAt(0) - 65 : -1;
    if (event.key === "Escape") hand.choose(null);
    else if (dot >= 0 && dot < dots.length) {
      event.preventDefault();
      hand.choose(dot);
    }
  });

  element.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const from = dots.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    if (!step || from < 0 || !element.classList.contains("active")) return;
    event.preventDefault();
    event.stopPropagation();
    dots[(from + step + dots.length) % dots.length].focus();
  });
}

/** Whether a key is meant for the page, not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isPageKey(event) {
  const typing = "input:not([type=radio], [type=checkbox]), textarea, select, dialog, [popover]";
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  return !(event.target instanceof Element && event.target.closest(typing));
}
