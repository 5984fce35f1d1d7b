/** The dialog that reports a name or an entry. Choosing what is wrong sends the report. */

import { explain, post } from "../net/api.js";
import { make } from "../ui/dom.js";

/** An account's `player` id, a `seat` in a `game`, or the Hall of Fame entry that `game` ended.
 * @param {{game?: string, seat?: number, player?: number, name: string}} subject
 */
export function openReport({ name, ...subject }) {
  // Two taps can both land while this module loads.
  if (document.getElementById("report-title")) return;
  const [before, after = ""] = gettext("Report %(name)s").split("%(name)s");
  const title = [before, make("bdi", { translate: "no" }, name), after];
  const heading = make("h3", { id: "report-title", "aria-level": "2" }, ...title);
  const note = make(
    "p",
    { class: "muted", role: "status" },
    gettext("What should a moderator look at?"),
  );
  const problem = make("p", { class: "problem", role: "alert" });
  const close = make("button", { class: "button quiet", type: "button" }, gettext("Cancel"));
  const reasons = { name: gettext("Offensive name"), cheating: gettext("Cheating") };
  const buttons = Object.entries(reasons).map(([kind, label]) => {
    const button = make("button", { class: "button", type: "button" }, label);
    button.addEventListener("click", () => send(kind));
    return button;
  });
  const dialog = make(
    "dialog",
    { "aria-labelledby": heading.id },
    make("div", { class: "stack" }, heading, note, ...buttons, problem, close),
  );

  /** @param {string} kind */
  async function send(kind) {
    problem.textContent = "";
    try {
      // First, so that a newcomer who sends it again after a lost answer is the same reporter.
      await post("/api/me");
      await post("/api/reports", { ...subject, kind });
    } catch (error) {
      problem.textContent = explain(error);
      return;
    }
    note.textContent = gettext("Thank you. A moderator will look at it.");
    close.textContent = gettext("Done");
    close.className = "button primary";
    close.focus();
    for (const button of buttons) button.remove();
  }

  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  // The board's letter keys must not act behind the dialog.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
}

/** Makes every `data-report` button inside `area` report its entry. @param {HTMLElement} area */
export function reportOnClick(area) {
  area.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-report]") : null;
    if (!(button instanceof HTMLElement)) return;
    openReport({ game: button.dataset.report ?? "", name: button.dataset.name ?? "" });
  });
}
