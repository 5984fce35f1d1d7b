/** The higher seed's choice of who starts the deciding game. */

import { explain } from "../../net/api.js";
import { fill, make, setText } from "../../ui/dom.js";
import { makeButton } from "../../ui/elements.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { asClock } from "../events/figures.js";

/** @import {EventState, LiveEvent} from "./types" */

/** @param {EventState | undefined} state */
const ownChoice = (state) =>
  state?.rounds?.at(-1)?.find(({ choosing }) => choosing && choosing.member === state.you?.member)
    ?.choosing;

/** An element that shows itself whenever the choice is the reader's.
 * @param {LiveEvent} event @param {(problem: string) => void} tell
 */
export function createChoice(event, tell) {
  const choose = (/** @type {boolean} */ starts) =>
    event.send("choose", { starts }).catch((error) => tell(explain(error)));
  const buttons = [gettext("I start"), gettext("I go second")].map((text, index) =>
    makeButton({ class: "button primary grow" }, () => choose(index === 0), text),
  );
  const clock = make("p", { class: "muted small", role: "timer" });
  const row = make("div", { class: "row" }, ...buttons);
  const element = make("div", { id: "decider", class: "stack", hidden: "" }, clock, row);

  function show() {
    const choice = ownChoice(event.state);
    if (choice && element.hidden) ignoreTaps(element);
    element.hidden = !choice;
    const left = choice?.in_ms ?? null;
    const time = asClock((left ?? 0) - (performance.now() - event.stateAt));
    setText(clock, left === null ? "" : fill(gettext("%(time)s left"), { time }));
  }
  event.watch(show);
  setInterval(show, 500);
  return element;
}
