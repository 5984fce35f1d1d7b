/** What the host can decide about the projected game. Whatever ends it asks her first. */

import { byId, fill, setText } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";

/** @import {Control, Game} from "./types" */

/** Gives the function that shows the choices for a game. A tournament's results are ruled on by
 * pairing instead.
 * @param {Control} control @param {boolean} isTournament
 */
export function mountRulings(control, isTournament) {
  const question = /** @type {HTMLDialogElement} */ (byId("ruling-dialog"));
  /** @type {Game | null} */
  let game = null;
  let confirmed = () => {};

  /** @param {string} order @param {object} details */
  const rule = (order, details) => control(order, details, byId("spotlight-problem"));

  /** @param {string} id @param {string} order @param {() => string} outcome */
  function askFirst(id, order, outcome) {
    byId(id).addEventListener("click", () => {
      const details = { game: game?.id, seat: game?.held_for ?? 0 };
      confirmed = () => rule(order, details);
      setText(byId("ruling-effect"), outcome());
      question.showModal();
    });
  }
  askFirst("end-game", "end_game", () =>
    isTournament ? gettext("The two start this game again.") : gettext("It counts for nobody."),
  );
  askFirst("forfeit", "forfeit", () => gettext("The player who is away loses it."));
  byId("confirm-ruling").addEventListener("click", () => confirmed());
  byId("void").addEventListener("click", () =>
    rule(game?.void ? "count" : "void", { game: game?.id }),
  );

  /** @param {Game | null} shown @param {string[]} names one a seat */
  return (shown, names) => {
    if (shown?.id !== game?.id) setText(byId("spotlight-problem"), "");
    game = shown;
    const [isOn, away] = [game?.status === "playing", game?.held_for ?? null];
    if (!isOn) question.close();
    byId("end-game").hidden = !isOn;
    byId("forfeit").hidden = away === null;
    byId("void").hidden = isTournament || game?.status !== "finished";
    setText(byId("void"), game?.void ? gettext("Count it again") : gettext("Void this result"));
    let note = game?.void ? gettext("It counts for nobody.") : "";
    if (away !== null) {
      const text = gettext("%(name)s is away. The game waits, with its clocks stopped.");
      note = fill(text, { name: verbatim(names[away]) });
      const win = gettext("Give %(name)s the win");
      setText(byId("forfeit"), fill(win, { name: verbatim(names[1 - away]) }));
    }
    setText(byId("ruling-note"), note);
  };
}
