/** Everything that the game page knows, and what follows from it. */

import { penName } from "../../board/board.js";
import { fill, pageData } from "../../ui/dom.js";

/**
 * @typedef {object} State as docs/protocol.md describes it
 * @property {string} id
 * @property {number} revision
 * @property {"streak" | "practice" | "friend" | "local"} mode
 * @property {string} variant
 * @property {"easy" | "medium" | "hard" | null} level
 * @property {"waiting" | "playing" | "finished" | "aborted"} status
 * @property {{name: string, kind: string, clock_ms: number | null, account: boolean}[]} seats
 * @property {number[]} your_seats
 * @property {number} host
 * @property {number | null} turn
 * @property {Move[]} moves
 * @property {Line[][]} poison
 * @property {{seconds: number, increment: number, running: boolean} | null} clock
 * @property {{loser: number, reason: string, dots: number[]} | null} result
 * @property {string | null} aborted
 * @property {number | null} streak
 * @property {number | null} care
 * @property {number[]} score
 * @property {number[]} rematch
 * @property {string | null} next
 */

/** @typedef {{seats: {online: boolean, claim_in_ms: number | null}[], watching: number}} Presence */

const page = pageData("page");

/** @type {{id: string, name: string, dots: number, colours: number, linesPerTurn: number, sharesColours: boolean}} */
export const rules = page.rules;

export const table = {
  state: /** @type {State} */ (page.state),
  /** When the state came, on a clock that the device's date cannot upset. */
  stateAt: performance.now(),
  /** How many of its moves are on the board; the AI's wait for a beat. */
  revealed: /** @type {number} */ (page.state.moves.length),
  /** The player's move, shown already but not yet acknowledged. */
  pending: /** @type {{ply: number, move: Move} | null} */ (null),
  proposal: /** @type {Move | null} */ (null),
  /** How many moves a replay shows; null at the end of the game. */
  replayAt: /** @type {number | null} */ (null),
  presence: /** @type {Presence | null} */ (null),
  presenceAt: 0,
  pick: /** @type {{seat: number, dot: number | null} | null} */ (null),
  hint: /** @type {Line | null} */ (null),
  /** A passing message that takes the place of the instructions. */
  notice: /** @type {{text: string, url?: string} | null} */ (null),
  isOffline: false,
  chosenColour: 0,
  safeOnly: false,
  best: /** @type {number} */ (page.best),
  /** The streak game that was won just before this one. */
  previousId: "",
  chosenName: /** @type {string} */ (page.name),
};

/** @type {(() => void)[]} */
const views = [];

/** Draws `view` now and after every change. @param {() => void} view */
export function watch(view) {
  views.push(view);
  view();
}

/** @param {Partial<typeof table>} changes */
export function update(changes) {
  Object.assign(table, changes);
  for (const view of views) view();
}

/** The player's seat, unless they are watching or hold several. */
export function mySeat() {
  const seats = table.state.your_seats;
  return seats.length === 1 ? seats[0] : null;
}

/** @param {number} ply */
export const seatAt = (ply) => Math.floor(ply / rules.linesPerTurn) % table.state.seats.length;

export const isCaughtUp = () => table.revealed === table.state.moves.length;

export const isOver = () => isCaughtUp() && ["finished", "aborted"].includes(table.state.status);

export const canMove = () =>
  !table.pending && table.state.your_seats.includes(table.state.turn ?? -1);

/** The moves on the board. @returns {Move[]} */
export function shownMoves() {
  const moves = table.state.moves.slice(0, table.replayAt ?? table.revealed);
  return table.pending ? [...moves, table.pending.move] : moves;
}

/** Whose turn the board shows, which runs ahead of the server and behind the AI. */
export const shownTurn = () =>
  table.state.status === "waiting" || isOver() ? null : seatAt(shownMoves().length);

/** The colour whose safe and poison lines matter to this viewer. */
export const colourInHand = () =>
  rules.sharesColours ? table.chosenColour : (mySeat() ?? table.state.turn ?? 0);

/** A player's own colour is always pen 0. @param {number} colour */
export const penOf = (colour) =>
  rules.sharesColours ? colour : (colour - (mySeat() ?? 0) + rules.colours) % rules.colours;

/** @param {number} colour */
export function safeCount(colour) {
  const { moves, poison } = table.state;
  return (rules.dots * (rules.dots - 1)) / 2 - moves.length - poison[colour].length;
}

/** @param {number} seat */
export function nameOf(seat) {
  const { mode, seats } = table.state;
  if (seats[seat].kind === "open") return gettext("Open seat");
  if (seats[seat].kind === "ai") {
    return seats.length > 2
      ? fill(gettext("%(pen)s AI"), { pen: penName(penOf(seat)) })
      : gettext("AI");
  }
  if (mode !== "local") return seats[seat].name;
  return rules.sharesColours
    ? fill(gettext("Player %(n)s"), { n: seat + 1 })
    : penName(penOf(seat));
}

/** The opponent who left first, and the seconds until the game can be claimed from them. */
export function absentee() {
  const { state, presence, presenceAt } = table;
  if (state.status !== "playing" || mySeat() === null || table.isOffline) return null;
  const waited = performance.now() - presenceAt;
  const away = (presence?.seats ?? []).flatMap(({ claim_in_ms }, seat) =>
    claim_in_ms === null || seat === mySeat()
      ? []
      : [{ seat, seconds: Math.max(0, Math.ceil((claim_in_ms - waited) / 1000)) }],
  );
  return away.sort((a, b) => a.seconds - b.seconds)[0] ?? null;
}

/** @param {number} seat */
export const hasMoved = (seat) => table.state.moves.length > seat * rules.linesPerTurn;
