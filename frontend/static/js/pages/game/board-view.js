/** What the board shows of a table. */

/** @import {View} from "../../board/board.js" */
/** @import {Table} from "./types" */

const PENCIL = 3;

/** What others have drawn since the player's last line, or else just the last line.
 * @param {Table} table @param {Move[]} moves
 */
function latest(table, moves) {
  const seat = table.mySeat();
  if (seat === null || table.replayAt !== null) return moves.slice(-1);
  const since = moves.slice(moves.findLastIndex((_, ply) => table.seatAt(ply) === seat) + 1);
  return since.length || !table.state.terms.presence ? since : moves.slice(-1);
}

/** @param {Table} table */
function heldElsewhere({ pick, state, presence, rules, penOf }) {
  if (!pick || pick.dot === null || state.your_seats.includes(pick.seat)) return null;
  if (presence?.seats[pick.seat]?.online === false) return null;
  return { dot: pick.dot, pen: rules.sharesColours ? PENCIL : penOf(pick.seat) };
}

/** @param {Table} table @returns {View} */
export function boardView(table) {
  const { state, hint, proposal, replayAt } = table;
  const moves = table.shownMoves();
  /** @param {Move} move @returns {Move} */
  const inPen = ([a, b, colour]) => [a, b, table.penOf(colour)];
  return {
    lines: moves.map(inPen),
    active: table.canMove(),
    pen: table.penOf(table.colourInHand()),
    poison: state.poison[table.colourInHand()],
    goal: table.rules.goal,
    shape: state.closed_lines,
    latest: latest(table, moves),
    losing: table.isOver() && replayAt === null ? state.result?.dots : [],
    notes: hint ? [{ line: hint, tone: "good" }] : [],
    proposal: proposal && inPen(proposal),
    heldElsewhere: heldElsewhere(table),
    safeOnly: table.safeOnly && state.status === "playing",
  };
}
