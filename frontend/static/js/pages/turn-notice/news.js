/** Which of a player's unfinished games are worth telling them about, and in what words. */

import { fill } from "../../ui/dom.js";

/**
 * @typedef {object} Game the part of a state that is needed here
 * @property {string} id
 * @property {string} status
 * @property {boolean} paused
 * @property {string | null} event
 * @property {number | null} turn
 * @property {number[]} your_seats
 * @property {number[]} score
 * @property {Move[]} moves
 * @property {{name: string, kind: string, clock_ms: number | null}[]} seats
 * @property {{days: number | null} | null} clock
 * @property {{presence: boolean}} terms
 */

/** @typedef {{key: string, url: string, text: string, isTurn: boolean}} News */

/** @param {Game} game @returns {News[]} */
function describe({ id, turn, your_seats, moves, seats, score }) {
  const [seat] = your_seats;
  const isTurn = turn === seat;
  const hasJustBegun = moves.length <= seat;
  if (!isTurn && !hasJustBegun) return [];
  const rivals = seats.filter((each, number) => number !== seat && each.kind === "human");
  const name = `\u2068${rivals.map((each) => each.name).join(", ") || gettext("the AI")}\u2069`;
  let text = isTurn
    ? gettext("Your turn against %(name)s")
    : gettext("Your game with %(name)s has begun");
  if (hasJustBegun && score.some(Boolean)) {
    text = isTurn
      ? gettext("Your turn in the rematch with %(name)s")
      : gettext("The rematch with %(name)s has begun");
  }
  return [{ key: `${id}.${moves.length}.`, url: `/g/${id}`, text: fill(text, { name }), isTurn }];
}

/** Games at one sitting come first, then slow ones by time left. @param {Game[]} games */
export function newsOf(games) {
  const slack = (/** @type {Game} */ { clock, seats, your_seats }) =>
    clock?.days ? (seats[your_seats[0]].clock_ms ?? 0) : 0;
  return games
    .filter((game) => game.terms.presence && game.status === "playing" && !game.paused)
    .filter((game) => !game.event)
    .sort((one, other) => slack(one) - slack(other))
    .flatMap(describe);
}
