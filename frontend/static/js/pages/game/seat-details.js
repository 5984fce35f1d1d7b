/** What a seat says beside its name. */

import { fill } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { pointsOf } from "./points.js";
import { ratingOf } from "./ratings.js";
import { describeSafe } from "./words.js";

/** @import {Table} from "./types" */

/** A player sees the name that their friend sees, where there is room for it.
 * @param {Table} table
 */
export const showsOwnName = ({ state }) => state.terms.presence && state.seats.length === 2;

/** A guest must not pass for an account. Among guests it goes without saying.
 * @param {Table} table @param {number} seat
 */
function showsAsGuest({ state: { seats, challenge, your_seats } }, seat) {
  const { kind, name, account } = seats[seat];
  const isGuest = kind === "human" && !account && name !== "Anonymous";
  const isBesideAccount = Boolean(challenge) || seats.some((each) => each.account);
  return isGuest && isBesideAccount && !your_seats.includes(seat);
}

/** @param {Table} table @param {number} seat */
function describeScore({ state }, seat) {
  const points = verbatim(pointsOf(state, seat));
  // Translators: `points` is like 1½, since a draw is half a point. There is very little room.
  if (state.draws) return fill(gettext("Score %(points)s"), { points });
  const wins = state.score[seat];
  return fill(ngettext("%(wins)s win", "%(wins)s wins", wins), { wins });
}

/** `facts` come in order of importance, since a narrow seat shows only the first.
 * @param {Table} table @param {number} seat
 */
export function seatDetails(table, seat) {
  const { state, presence, rules } = table;
  const { kind, bot } = state.seats[seat];
  const levels = {
    easy: pgettext("the AI’s level", "easy"),
    medium: pgettext("the AI’s level", "medium"),
    hard: pgettext("the AI’s level", "hard"),
  };
  // Players who have gone on to the next game are not away.
  const isFollowed = kind === "human" && state.terms.presence && presence && !state.next;
  const isOnline = isFollowed && presence.seats[seat]?.online;
  const isAway = isFollowed && !isOnline;
  const showsSafe = rules.isLarge && !rules.sharesColours && state.status === "playing";
  const figures = [showsSafe && describeSafe(table, seat), ratingOf(table, seat)];
  const facts = [
    isAway && gettext("away"),
    ...(table.hasMoved(seat) ? figures : figures.reverse()),
    showsAsGuest(table, seat) && gettext("guest"),
    kind === "ai" && !bot && state.level && levels[state.level],
    seat === table.mySeat() && showsOwnName(table) && gettext("you"),
  ].flatMap((fact) => fact || []);
  const order = [gettext("1st to move"), gettext("2nd to move"), gettext("3rd to move")][seat];
  return {
    facts: facts.length ? facts : [isOnline ? gettext("online") : order],
    score: table.showsScore() ? describeScore(table, seat) : "",
    attendance: isOnline ? "online" : isAway ? "away" : "",
  };
}
