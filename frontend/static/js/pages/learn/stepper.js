/** The four buttons that step through a game, and the arrow keys that do the same. */

import { isPageKey } from "../../board/input.js";
import { enable, onPress } from "./controls.js";

/** Returns the function that tells it where the game stands. @param {(ply: number) => void} go */
export function createStepper(go) {
  let [ply, last] = [0, 0];
  /** @param {number} wanted */
  const goTo = (wanted) => wanted !== ply && wanted >= 0 && wanted <= last && go(wanted);

  onPress("step-first", () => goTo(0));
  onPress("step-back", () => goTo(ply - 1));
  onPress("step-forward", () => goTo(ply + 1));
  onPress("step-last", () => goTo(last));
  document.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || !isPageKey(event)) return;
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    goTo(wanted);
  });

  return (/** @type {number} */ current, /** @type {number} */ length) => {
    [ply, last] = [current, length];
    for (const id of ["step-first", "step-back"]) enable(id, ply > 0);
    for (const id of ["step-forward", "step-last"]) enable(id, ply < last);
  };
}

/** Puts the page's state in its address, once it has stood still for a moment.
 * Safari throws if the history changes a hundred times in a few seconds, as a held key would.
 */
export const keepAddress = (() => {
  let timer = 0;
  return (/** @type {string} */ address) => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", address), 120);
  };
})();
