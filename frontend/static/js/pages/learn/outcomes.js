/** The solver's rows for one position, as notes on the board, a list and a sentence. */

import { penName } from "../../board/board.js";
import { fill, make } from "../../ui/dom.js";
import { spelled, spelledLine } from "./study.js";

/** @typedef {import("./study.js").Row} Row */
/** @typedef {import("./study.js").Snapshot & {lines: Row[]}} Analysis */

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

/** Fast wins first, then slow losses. @param {Row[]} rows */
export function bestFirst(rows) {
  const merit = (/** @type {Row} */ row) => (row.wins ? 100 - row.ends_in : row.ends_in);
  return [...rows].sort((one, other) => merit(other) - merit(one));
}

/** @param {Row} row @returns {import("./study.js").Note} */
export function noteFor({ line, wins, ends_in }) {
  if (ends_in === 1) return { line, tone: "bad", label: "✕" };
  // Translators: one letter for "wins", as the legend under the analysis board has it.
  if (wins) return { line, tone: "good", label: fill(gettext("W%(ends_in)s"), { ends_in }) };
  // Translators: one letter for "loses".
  return { line, label: fill(gettext("L%(ends_in)s"), { ends_in }) };
}

/** @param {Row} row */
function outcome({ wins, ends_in }) {
  if (ends_in === 1) return gettext("Loses at once");
  return fill(wins ? gettext("Wins in %(ends_in)s") : gettext("Loses in %(ends_in)s"), { ends_in });
}

/** @param {Row} row */
function poisonFor({ poison_for }) {
  if (!poison_for.length) return gettext("Safe for both");
  if (poison_for.length > 1) return gettext("Poison for both");
  return fill(gettext("Poison for %(pen)s"), { pen: penName(poison_for[0]) });
}

/** @param {Row} row @param {(line: Line) => void} draw */
export function itemFor(row, draw) {
  const button = make(
    "button",
    { type: "button", class: noteFor(row).tone ?? "" },
    make("b", { translate: "no" }, spelledLine(row.line)),
    " ",
    make("span", { class: "outcome" }, outcome(row)),
    " ",
    make("span", { class: "poison" }, poisonFor(row)),
  );
  button.addEventListener("click", () => draw(row.line));
  return make("li", {}, button);
}

/** A caption's title and text. @param {Analysis} position @returns {[string, string]} */
export function summary({ lines, turn, loser, closed, safe }) {
  if (turn === null) {
    const values = { pen: penName(loser ?? 0), shape: spelled(closed) };
    return [
      fill(gettext("%(pen)s has lost"), values),
      fill(gettext("%(pen)s closed %(shape)s. Step back to try another line."), values),
    ];
  }
  const [best] = bestFirst(lines);
  const count = lines.filter((row) => row.wins).length;
  const values = { pen: penName(turn), count, ends: best.ends_in, orange: safe[0], blue: safe[1] };
  const title = best.wins
    ? gettext("%(pen)s to move, and winning")
    : gettext("%(pen)s to move, and losing");
  const sentences = [
    count
      ? ngettext("%(count)s line wins.", "%(count)s lines win.", count)
      : gettext("No line wins."),
    ngettext(
      "With perfect play the game ends in %(ends)s line.",
      "With perfect play the game ends in %(ends)s lines.",
      best.ends_in,
    ),
    gettext("Safe lines: Orange %(orange)s, Blue %(blue)s."),
  ];
  return [fill(title, values), fill(sentences.join(" "), values)];
}
