/** The two names of a game on the host's screen, with whose turn it is. */

import { penName } from "../../board/board.js";
import { fill, make, setText, shownName } from "../../ui/dom.js";
import { nameElement } from "../../ui/elements.js";

/** @import {Game, Rules} from "./types" */

/** @param {Game} game @param {number} seat @param {boolean} hidesNames @param {Rules} rules */
export function nameIn(game, seat, hidesNames, { sharesColours }) {
  const { kind, name } = game.seats[seat];
  if (kind === "ai") return gettext("The AI");
  if (!hidesNames) return shownName(name);
  return sharesColours ? fill(gettext("Player %(n)s"), { n: seat + 1 }) : penName(seat);
}

/** What a small board shows of a game. @param {Game} game */
export const boardView = ({ moves, result, closed_lines }) => ({
  lines: moves,
  latest: moves.slice(-1),
  losing: result?.dots,
  shape: result ? closed_lines : undefined,
});

/** @param {Game} game @param {number} seat */
function noteOn({ turn, result }, seat) {
  if (turn === seat) return gettext("to move");
  if (result?.loser === null) return pgettext("beside a player’s name", "drew");
  return result?.loser === 1 - seat ? pgettext("beside the winner’s name", "won") : "";
}

/** @param {HTMLElement} element @param {Rules} rules */
export function createSeats(element, rules) {
  const rows = [0, 1].map((pen) => {
    const swatch = make("span", { class: `wall-pen pen-${pen}` });
    swatch.hidden = rules.sharesColours;
    const [name, note] = [nameElement(""), make("span", { class: "note-on-seat" })];
    return { row: make("span", { class: "wall-seat" }, swatch, name, note), name, note };
  });
  element.append(...rows.map(({ row }) => row));

  /** @param {Game} game @param {boolean} hidesNames @param {string[]} notes one a seat */
  return (game, hidesNames, notes = []) => {
    rows.forEach(({ row, name, note }, seat) => {
      setText(name, nameIn(game, seat, hidesNames, rules));
      setText(note, notes[seat] || noteOn(game, seat));
      row.classList.toggle("to-move", game.turn === seat);
      row.classList.toggle("flagged", Boolean(notes[seat]));
    });
  };
}
