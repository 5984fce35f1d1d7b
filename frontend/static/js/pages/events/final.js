/** The press that makes a final of a class's best, and takes the host to it. */

import { byId } from "../../ui/dom.js";

/** @import {Control, LiveEvent} from "./types" */

/** @param {LiveEvent} event @param {Control} control */
export function mountFinal(event, control) {
  for (const size of [4, 8]) {
    const button = byId(`final-of-${size}`);
    button.addEventListener("click", async () => {
      if (await control("final", { size })) location.assign(`/j/${event.state?.final}/wall`);
    });
    event.watch(({ final, status, count = 0 }) => {
      const isHeld = Boolean(final) && status === "paused";
      button.hidden = status === "open" || isHeld || count <= size - 4;
    });
  }
  event.watch(({ final, status }) => {
    byId("to-final").hidden = !final || status === "running";
    byId("to-final").setAttribute("href", `/j/${final}/wall`);
  });
}
