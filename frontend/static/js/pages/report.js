/** The dialog that reports a name or an entry. Choosing what is wrong sends the report. */

import { explain, post } from "../net/api.js";
import { make } from "../ui/dom.js";
import { makeButton, nameElement, openDialog } from "../ui/elements.js";

/** An account's `player` id, a `seat` in a `game`, or the Hall of Fame entry that `game` ended.
 * @param {{game?: string, seat?: number, player?: number, name: string}} subject
 */
export function openReport({ name, ...subject }) {
  const [before, after = ""] = gettext("Report %(name)s").split("%(name)s");
  const title = [before, nameElement(name), after];
  const heading = make("h3", { id: "report-title", "aria-level": "2" }, ...title);
  const note = make(
    "p",
    { class: "muted", role: "status" },
    gettext("What should a moderator look at?"),
  );
  const problem = make("p", { class: "problem", role: "alert" });
  const close = makeButton({ class: "button quiet" }, () => dialog.close(), gettext("Cancel"));
  const buttons = [
    makeButton({ class: "button" }, () => send("name"), gettext("Offensive name")),
    makeButton({ class: "button" }, () => send("cheating"), gettext("Cheating")),
  ];
  const content = make("div", { class: "stack" }, heading, note, ...buttons, problem, close);
  const dialog = openDialog({ "aria-labelledby": heading.id }, content);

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
}
