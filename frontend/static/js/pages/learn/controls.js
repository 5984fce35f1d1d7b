/** The buttons of a teaching page. */

import { byId, fill, make } from "../../ui/dom.js";
import { tellRefusal } from "./caption.js";
import { startPractice } from "./practice.js";

/** Shows some buttons and hides others. Focus that would be lost goes to the main button, or
 * else to the caption, so that a second Enter never skips or reveals anything.
 * @param {Record<string, boolean>} shown by id; the page may lack some
 */
export function showControls(shown) {
  const focused = document.activeElement;
  for (const [id, isShown] of Object.entries(shown)) {
    const control = document.getElementById(id);
    if (control) control.hidden = !isShown;
  }
  if (!focused?.closest("[hidden]")) return;
  const main = document.querySelector(".study-actions .primary:not([hidden])");
  (main instanceof HTMLElement ? main : byId("caption")).focus({ preventScroll: true });
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {string} id @param {boolean} on */
export function enable(id, on) {
  byId(id).setAttribute("aria-disabled", `${!on}`);
}

/** @param {string} id @param {() => unknown} act */
export function onPress(id, act) {
  const button = document.getElementById(id);
  button?.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}

/** A group of radio buttons; returns the function that ticks one.
 * @param {string} name @param {(value: string) => unknown} onChoose
 */
export function radios(name, onChoose) {
  const inputs = [...document.querySelectorAll("input")].filter((input) => input.name === name);
  for (const input of inputs) input.addEventListener("change", () => onChoose(input.value));
  return (/** @type {string} */ value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
}

/** Makes a button open a practice game.
 * @param {string} id
 * @param {() => import("./practice.js").Practice} game
 */
export function practiseOnPress(id, game) {
  let isStarting = false;
  onPress(id, async () => {
    if (isStarting) return;
    isStarting = true;
    try {
      await startPractice(game());
    } catch (error) {
      tellRefusal(error);
    } finally {
      isStarting = false;
    }
  });
}

/** @param {number} step from 1; one past the last when all is done @param {number} steps
 * @param {(step: number) => boolean} isDone
 */
export function showPips(step, steps, isDone) {
  const pips = Array.from({ length: steps }, (_, index) =>
    make("span", { class: index + 1 === step ? "now" : isDone(index + 1) ? "done" : "" }),
  );
  const values = { step: Math.min(step, steps), steps };
  byId("pips").replaceChildren(...pips);
  byId("pips").setAttribute("aria-label", fill(gettext("Step %(step)s of %(steps)s"), values));
}
