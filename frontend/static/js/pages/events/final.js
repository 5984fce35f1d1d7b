/** The press that makes a final of a class's best, and takes the host to it. */

import { byId } from "../../ui/dom.js";

/** @import {Control, LiveEvent} from "./types" */

/** @param {LiveEvent} event @param {Control} control */
export function mountFinal(event, control) {
  for (const button of byId("hold-final").querySelectorAll("button")) {
    button.addEventListener("click", async () => {
      const size = Number(button.textContent);
      if (await control("final", { size })) location.assign(`/j/${event.state?.final}/wall`);
    });
  }
  event.watch(({ final, status }) => {
    byId("hold-final").hidden = status === "open" || (Boolean(final) && status === "paused");
    byId("to-final").hidden = !final || status === "running";
    byId("to-final").setAttribute("href", `/j/${final}/wall`);
  });
}
