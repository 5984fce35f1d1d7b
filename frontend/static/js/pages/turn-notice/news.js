/** Which of a player's games are worth telling them about, and in what words. */

import { fill, listed, shownName } from "../../ui/dom.js";

/**
 * @typedef {object} Game the part of a state that is needed here
 * @property {string} id
 * @property {string} mode
 * @property {string} status
 * @property {boolean} rated
 * @property {boolean} challenges_you
 * @property {number} host
 * @property {boolean} paused
 * @property {string | null} event
 * @property {number | null} turn
 * @property {number[]} your_seats
 * @property {number[]} score
 * @property {number[]} rematch
 * @property {{number: number} | null} match
 * @property {Move[]} moves
 * @property {{name: string, kind: string, bot: boolean, clock_ms: number | null}[]} seats
 * @property {{days: number | null} | null} clock
 * @property {{presence: boolean}} terms
 */

/** @typedef {{key: string, url: string, text: string, isTurn: boolean, canWait?: boolean}} News */

/** @param {Game} game @returns {News[]} */
function describe({ id, turn, your_seats, moves, seats, score, match, clock }) {
  const [seat] = your_seats;
  const isTurn = turn === seat;
  const hasJustBegun = moves.length <= seat;
  if (!isTurn && !hasJustBegun) return [];
  const rivals = seats.filter(
    (each, number) => number !== seat && (each.kind === "human" || each.bot),
  );
  const name = listed(rivals.map((each) => `\u2068${shownName(each.name)}\u2069`));
  let text = isTurn
    ? gettext("Your turn against %(name)s")
    : gettext("Your game with %(name)s has begun");
  const continuesMatch = match && match.number > 1;
  if (hasJustBegun && score.some(Boolean) && !continuesMatch) {
    text = isTurn
      ? gettext("Your turn in the rematch with %(name)s")
      : gettext("The rematch with %(name)s has begun");
  }
  if (!rivals.length) {
    text = isTurn
      ? gettext("Your turn against the AI")
      : gettext("Your game with the AI has begun");
  }
  const [key, canWait] = [`${id}.${moves.length}.`, Boolean(clock?.days)];
  return [{ key, url: `/g/${id}`, text: fill(text, { name }), isTurn, canWait }];
}

/** @param {Game} game @returns {News} */
function describeChallenge({ id, seats, host, rated }) {
  const text = rated
    ? gettext("%(name)s challenges you to a rated match")
    : gettext("%(name)s challenges you");
  const name = `\u2068${seats[host].name}\u2069`;
  return { key: `${id}.challenge.`, url: `/g/${id}`, text: fill(text, { name }), isTurn: true };
}

/** @param {Game} game @returns {News} */
function describeRematch({ id, seats, rematch }) {
  const name = `\u2068${shownName(seats[rematch[0]].name)}\u2069`;
  const text = fill(gettext("%(name)s wants a rematch."), { name });
  return { key: `${id}.rematch.`, url: `/g/${id}`, text, isTurn: false, canWait: true };
}

/** Games at one sitting come first, then challenges, slow games by time left, and rematches.
 * @param {Game[]} games @param {Game[]} rematches
 */
export function newsOf(games, rematches = []) {
  const timeLeft = (/** @type {Game} */ game) => game.seats[game.your_seats[0]].clock_ms ?? 0;
  const running = games
    .filter((game) => game.terms.presence && game.status === "playing" && !game.paused)
    .filter((game) => !game.event);
  const slow = running.filter((game) => game.clock?.days);
  return [
    ...running.filter((game) => !game.clock?.days).flatMap(describe),
    ...games.filter((game) => game.challenges_you).map(describeChallenge),
    ...slow.sort((one, other) => timeLeft(one) - timeLeft(other)).flatMap(describe),
    ...rematches.map(describeRematch),
  ];
}
