/** The solver's rows for one position, as notes on the board, a list and a sentence. */

import { penName } from "../../board/board.js";
import { fill, listed, make } from "../../ui/dom.js";
import { makeButton } from "../../ui/elements.js";
import { spelled, spelledLine } from "./notation.js";

/** @import {Rules} from "../game/types" */
/** @import {Row} from "./study.js" */
/** @typedef {import("./study.js").Snapshot & {lines: Row[]}} Analysis */

const MOST_ALIKE = 6;

/** With its seats renamed as pens, for a game that Blue started. @param {Analysis} position */
export function withBlueFirst({ turn, loser, poison, safe, lines, ...rest }) {
  const other = (/** @type {number} */ seat) => 1 - seat;
  return {
    ...rest,
    turn: turn === null ? null : other(turn),
    loser: loser === null ? null : other(loser),
    poison: [...poison].reverse(),
    safe: [...safe].reverse(),
    lines: lines.map((row) => ({ ...row, poison_for: row.poison_for.map(other) })),
  };
}

/** Fast wins first, then draws, then slow losses. @param {Row[]} rows */
export function bestFirst(rows) {
  /** @param {Row} row */
  const merit = ({ outcome, ends_in }) =>
    ({ win: 200 - ends_in, draw: 100, loss: ends_in })[outcome];
  return [...rows].sort((one, other) => merit(other) - merit(one));
}

/** On the empty board all lines are alike, and a sentence says more than a label on each.
 * @param {Analysis | null} position
 */
export const rowsToShow = (position) => (position?.moves.length ? bestFirst(position.lines) : []);

/** @param {Row} row */
const losesAtOnce = ({ outcome, ends_in }) => outcome === "loss" && ends_in === 1;

/** A draw is a good line only where nothing wins.
 * @param {Row} row @param {Row} best @returns {import("./study.js").Note}
 */
function noteFor(row, best) {
  const { line, outcome, ends_in } = row;
  if (losesAtOnce(row)) return { line, tone: "bad", label: "✕" };
  if (outcome === "draw")
    return best.wins ? { line, label: "=" } : { line, tone: "good", label: "=" };
  // Translators: one letter for "wins", as the legend under the analysis board has it.
  if (row.wins) return { line, tone: "good", label: fill(gettext("W%(ends_in)s"), { ends_in }) };
  // Translators: one letter for "loses".
  return { line, label: fill(gettext("L%(ends_in)s"), { ends_in }) };
}

/** None where a crowd of labels would all say the same. @param {Row[]} rows best first */
export function notesFor(rows) {
  const notes = rows.map((row) => noteFor(row, rows[0]));
  const areAlike = notes.every(({ label }) => label === notes[0].label);
  return areAlike && notes.length > MOST_ALIKE ? [] : notes;
}

/** @param {Row} row */
function outcomeOf({ outcome, wins, ends_in }) {
  if (outcome === "draw") return pgettext("what a line leads to", "Draws");
  if (ends_in === 1) return wins ? gettext("Wins at once") : gettext("Loses at once");
  return fill(wins ? gettext("Wins in %(ends_in)s") : gettext("Loses in %(ends_in)s"), { ends_in });
}

/** Whom the line would give the shape. With one pen its outcome says that already.
 * @param {Row} row @param {Rules} rules
 */
function completesFor({ poison_for }, { goal, sharesColours }) {
  const pen = { pen: penName(poison_for[0] ?? 0) };
  if (sharesColours) return "";
  if (goal === "make") {
    if (poison_for.length > 1) return gettext("Both need it");
    return poison_for.length ? fill(gettext("%(pen)s needs it"), pen) : "";
  }
  if (poison_for.length > 1) return gettext("Poison for both");
  return poison_for.length ? fill(gettext("Poison for %(pen)s"), pen) : gettext("Safe for both");
}

/** @param {Row} row @param {Row} best @param {Rules} rules @param {(line: Line) => void} draw */
export function itemFor(row, best, rules, draw) {
  const button = makeButton(
    { class: noteFor(row, best).tone ?? "" },
    () => draw(row.line),
    make("b", { translate: "no" }, spelledLine(row.line)),
    " ",
    make("span", { class: "outcome" }, outcomeOf(row)),
    " ",
    make("span", { class: "poison" }, completesFor(row, rules)),
  );
  return make("li", {}, button);
}

/** @param {number} side @param {Rules} rules */
const sideName = (side, { sharesColours }) =>
  sharesColours ? fill(gettext("Player %(n)s"), { n: side + 1 }) : penName(side);

/** @param {Analysis} position @param {Rules} rules @returns {[string, string]} */
function describeEnd({ loser, closed, closed_lines }, rules) {
  if (loser === null)
    return [gettext("It’s a draw"), gettext("The board is full, and nobody completed the shape.")];
  const isMade = rules.goal === "make";
  const values = {
    pen: sideName(isMade ? 1 - loser : loser, rules),
    shape: spelled(closed),
    lines: listed(closed_lines.map(spelledLine)),
  };
  const text =
    rules.shape === "triangle"
      ? gettext("%(pen)s closed %(shape)s. Step back to try another line.")
      : gettext("%(pen)s completed the shape: %(lines)s. Step back to try another line.");
  const title = isMade ? gettext("%(pen)s has won") : gettext("%(pen)s has lost");
  return [fill(title, values), fill(text, values)];
}

/** @param {number} turn @param {Row} row any first line @param {Rules} rules @returns {[string, string]} */
function describeStart(turn, { outcome, wins, ends_in }, rules) {
  const text =
    outcome === "draw"
      ? gettext("All first lines are alike, and perfect play ends in a draw.")
      : gettext("All first lines are alike, and with perfect play %(pen)s wins on line %(last)s.");
  const values = { pen: sideName(wins ? turn : 1 - turn, rules), last: ends_in };
  return [gettext("Join any two dots"), fill(text, values)];
}

/** A caption's title and text. @param {Analysis} position @param {Rules} rules @returns {[string, string]} */
export function summary(position, rules) {
  const { lines, turn, safe, moves } = position;
  if (turn === null) return describeEnd(position, rules);
  const [best] = bestFirst(lines);
  if (!moves.length) return describeStart(turn, best, rules);
  const count = lines.filter((row) => row.outcome === best.outcome).length;
  const [title, choice] = {
    win: [
      gettext("%(pen)s to move, and winning"),
      ngettext("%(count)s line wins.", "%(count)s lines win.", count),
    ],
    draw: [
      gettext("%(pen)s to move, and it is level"),
      ngettext("%(count)s line keeps the draw.", "%(count)s lines keep the draw.", count),
    ],
    loss: [gettext("%(pen)s to move, and losing"), gettext("No line wins.")],
  }[best.outcome];
  const sentences = [
    choice,
    best.outcome !== "draw" &&
      ngettext(
        "With perfect play the game ends in %(ends)s line.",
        "With perfect play the game ends in %(ends)s lines.",
        best.ends_in,
      ),
    rules.goal === "avoid" &&
      !rules.sharesColours &&
      gettext("Safe lines: Orange %(orange)s, Blue %(blue)s."),
  ];
  const [orange, blue = 0] = safe;
  const values = { pen: sideName(turn, rules), count, ends: best.ends_in, orange, blue };
  return [fill(title, values), fill(sentences.filter(Boolean).join(" "), values)];
}
