/** Hints, and the choice of colour where colours are shared. A streak has neither. */

import { penName } from "../../board/board.js";
import { letter } from "../../board/geometry.js";
import { isPageKey } from "../../board/input.js";
import { Refusal } from "../../net/api.js";
import { fill, setText } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { askingFirst, isFinale } from "./finale.js";
import { describeSafe, ends, speak } from "./words.js";

/** @import {Part, Session, Table} from "./types" */

const ASK_AGAIN_MS = 1_000;

/** @param {Table} table @param {Schema["Hint"]["outcome"]} outcome */
function hintSentence(table, outcome) {
  if (table.choosesColour()) return gettext("Try joining %(a)s and %(b)s in %(pen)s.");
  if (outcome === "win") return gettext("Join %(a)s and %(b)s: it wins with best play.");
  if (outcome === "draw") return gettext("Join %(a)s and %(b)s: it draws with best play.");
  if (outcome === "loss") {
    return table.rules.hasExactAnalysis
      ? gettext("No line wins against best play. %(line)s holds out longest.")
      : gettext("No line wins against best play. Try joining %(a)s and %(b)s.");
  }
  return table.rules.isLarge
    ? gettext("Try joining %(a)s and %(b)s.")
    : gettext("This position is not solved. Try joining %(a)s and %(b)s.");
}

/** The timer of a hint that waits for its board to be solved. */
let askingAgain = 0;

/** @param {Table} table @param {Session} session */
async function showHint(table, session) {
  clearTimeout(askingAgain);
  session.revealNext(true);
  const { id, revision } = table.state;
  try {
    const { ply, line, colour, outcome } = await session.hint();
    if (id !== table.state.id || ply !== table.state.moves.length || !table.canMove()) return;
    // The best line closes a shape only when every line does.
    if (table.loses([line[0], line[1], colour])) {
      return table.update({ notice: { text: gettext("Every line loses now. Try Undo.") } });
    }
    const values = { ...ends(line), line: verbatim(line.map(letter).join("–")) };
    const text = fill(hintSentence(table, outcome), { ...values, pen: penName(colour) });
    table.update({ hint: line, chosenColour: colour, notice: { text } });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "working_out") return table.notify(error.message, error.url);
    const isStillWanted = () => table.state.id === id && table.state.revision === revision;
    if (!isStillWanted()) return;
    // Shown once, so that a screen reader does not repeat it every second.
    if (table.notice?.text !== error.message) table.update({ notice: { text: error.message } });
    clearTimeout(askingAgain);
    askingAgain = table.after(ASK_AGAIN_MS, () => isStillWanted() && showHint(table, session));
  }
}

/** @type {Part} */
export const hintsPart = {
  tools: (table) => ({ hint: table.isSeated() ? table.canMove() && !table.pending : undefined }),
  actions: (table, session) => ({
    hint: askingFirst(table, gettext("Hint"), () => showHint(table, session)),
    undo: askingFirst(table, gettext("Undo"), session.undo),
  }),
  // Said before the first line, while it can still be heeded.
  advice: (table) =>
    isFinale(table) && table.state.revision < 1
      ? gettext("Win without Hint or Undo, and it counts for the course’s finale.")
      : "",
};

/** @param {Table} table */
function mountColours(table) {
  const labels = [...document.querySelectorAll("#colours label")];

  /** @param {number} colour */
  function choose(colour) {
    const { proposal } = table;
    table.update({
      chosenColour: colour,
      proposal: proposal && [proposal[0], proposal[1], colour],
    });
    speak(`${penName(colour)}, ${describeSafe(table, colour)}`);
  }

  for (const [colour, label] of labels.entries()) {
    const input = /** @type {HTMLInputElement} */ (label.firstElementChild);
    table.listen(input, "change", () => choose(colour));
    table.watch(() => {
      input.checked = colour === table.chosenColour;
      setText(/** @type {Element} */ (label.lastElementChild), describeSafe(table, colour));
    });
  }
  table.listen(document, "keydown", (event) => {
    // By place as well, because a French keyboard needs Shift for its digits.
    const digit = event.key.match(/^([1-3])$/) ?? event.code.match(/^Digit([1-3])$/);
    if (digit && isPageKey(event)) choose(Number(digit[1]) - 1);
  });
}

/** @type {Part} */
export const coloursPart = { mount: mountColours };
