/** Asks before anything that would stop a game from counting for the course's finale. */

import { make } from "./dom.js";
import { openDialog } from "./elements.js";

/** The answer to the question that is on the screen. @type {Promise<boolean> | null} */
let awaited = null;

/** @param {string} warning @param {string} goOn the button that accepts it */
export function givesUpFinale(warning, goOn) {
  awaited ??= new Promise((resolve) => {
    const buttons = [
      make("button", { class: "button primary grow" }, gettext("Not now")),
      make("button", { class: "button", value: "yes" }, goOn),
    ];
    const form = make(
      "form",
      { method: "dialog", class: "stack" },
      make("h2", { id: "finale-question" }, gettext("Your finale game")),
      make("p", { id: "finale-warning" }, warning),
      make("div", { class: "row" }, ...buttons),
    );
    const names = { "aria-labelledby": "finale-question", "aria-describedby": "finale-warning" };
    const dialog = openDialog(names, form);
    dialog.addEventListener("close", () => {
      awaited = null;
      resolve(dialog.returnValue === "yes");
    });
  });
  return awaited;
}
