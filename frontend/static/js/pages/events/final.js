/** The press that makes a final of a class's best, and takes the host to it. */

import { byId } from "../../ui/dom.js";

/** @import {Control, LiveEvent} from "./types" */

/** @param {LiveEvent} event @param {Control} control */
export function mountFinal(event, control) {
  const link = byId("to-final");
  for (const button of byId("final-dialog").querySelectorAll("[data-size]")) {
    button.addEventListener("click", async () => {
      const size = Number(button.getAttribute("data-size"));
      if (await control("final", { size }, byId("final-problem"))) {
        location.assign(`/j/${event.state?.final}/wall`);
      }
    });
  }
  event.watch(({ final, status }) => {
    byId("hold-final").hidden = status === "open";
    link.hidden = !final;
    link.setAttribute("href", `/j/${final}/wall`);
  });
}
