/** What a tournament's pages say about a round, a pairing and a player's next game. */

import { fill, listed } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { asClock, asPoints } from "../events/figures.js";
import { lateRoundName } from "./round-names.js";
import { isBye, isLive, keyOf } from "./schedule.js";

/** @import {LiveEvent, Pairing, Schedule} from "./types" */

/** @param {Schedule} schedule @param {number} round from 0 */
export function roundName({ isKnockOut, count }, round) {
  const numbered = fill(gettext("Round %(round)s of %(count)s"), { round: round + 1, count });
  return (isKnockOut && lateRoundName(count - 1 - round)) || numbered;
}

/** @param {Schedule} schedule @param {number | null | undefined} member */
const named = (schedule, member) => verbatim(schedule.name(member) || gettext("Not known yet"));

/** @param {Schedule} schedule @param {Pairing} pairing */
export function pairingTitle(schedule, pairing) {
  const [first, second] = pairing.members.map((member) => named(schedule, member));
  if (isBye(pairing)) return fill(gettext("%(name)s sits this round out"), { name: first });
  return fill(gettext("%(first)s against %(second)s"), { first, second });
}

/** @param {Schedule} schedule @param {Pairing} pairing */
function outcomeOf(schedule, pairing) {
  const { id, winner, members, points = [0, 0], choosing } = pairing;
  const [high, low] = [Math.max(...points), Math.min(...points)].map(asPoints).map(verbatim);
  if (choosing) {
    const text = gettext("One game decides, and %(name)s chooses who starts.");
    return fill(text, { name: named(schedule, choosing.member) });
  }
  if (winner) {
    const text =
      high === low
        ? gettext("%(name)s goes through.")
        : gettext("%(name)s won by %(high)s to %(low)s.");
    return fill(text, { name: named(schedule, winner), high, low });
  }
  if (pairing.over && points.some(Boolean)) return gettext("It was drawn.");
  if (pairing.over || schedule.state.status === "ended") return gettext("It has no result.");
  if (id === undefined) return gettext("It has not begun.");
  if (!points.some(Boolean)) return gettext("It is being played.");
  if (high === low) return gettext("It is level so far, so they play on.");
  const name = named(schedule, members[points[0] > points[1] ? 0 : 1]);
  return fill(gettext("%(name)s leads by %(high)s to %(low)s."), { name, high, low });
}

/** How it stands, and whatever sets it apart from a plain result.
 * @param {Schedule} schedule @param {Pairing} pairing
 */
export function pairingStanding(schedule, pairing) {
  const absent = (pairing.forfeited ?? []).map((member) =>
    fill(gettext("%(name)s forfeited."), { name: named(schedule, member) }),
  );
  return [
    outcomeOf(schedule, pairing),
    ...absent,
    ...(pairing.corrected ? [gettext("The host entered this result.")] : []),
    ...(pairing.replayed ? [gettext("The host had it played again.")] : []),
  ].join(" ");
}

/** For a screen reader, in place of a card or a cell. @param {Schedule} schedule @param {Pairing} pairing */
export const pairingLabel = (schedule, pairing) =>
  `${pairingTitle(schedule, pairing)}. ${pairingStanding(schedule, pairing)}`;

/** Why a level pairing has a winner, if a drawn deciding game is why. @param {Pairing} pairing */
export const describeSeedsWin = ({ winner, points = [], corrected, forfeited }) =>
  winner && points[0] === points[1] && !corrected && !forfeited?.length
    ? gettext("On a draw, the higher seed goes through.")
    : "";

/** The signs that the legend explains. @param {Pairing} pairing */
export const marksOf = ({ corrected, replayed, forfeited }) =>
  `${corrected || replayed ? "*" : ""}${forfeited?.length ? "†" : ""}`;

/** The round that is on, or who has won. @param {Schedule} schedule */
export function headline(schedule) {
  const { status, winners = [] } = schedule.state;
  if (status !== "ended") return roundName(schedule, Math.max(0, schedule.current));
  const names = listed(winners.map((member) => named(schedule, member)));
  if (winners.length > 1) return fill(gettext("Joint winners: %(names)s"), { names });
  return names ? fill(gettext("%(name)s wins!"), { name: names }) : gettext("That’s the end");
}

/** @param {LiveEvent} event */
export function describeWait({ state, stateAt }) {
  const wait = state?.next_round_in_ms ?? null;
  if (wait === null) return "";
  const time = asClock(wait - (performance.now() - stateAt));
  return fill(gettext("Next round in %(time)s"), { time });
}

/** The pairing whose winner the member meets in `round`. @param {Schedule} schedule @param {number} round */
function feederFor({ rounds, byKey, own }, round) {
  const mine = rounds[round - 1]?.find(({ members }) => members.includes(own));
  return mine && byKey.get(keyOf({ round: round - 1, slot: mine.slot ^ 1 }));
}

/** @param {Schedule} schedule */
const ownLivePairing = ({ rounds, current, own }) =>
  rounds[current]?.find((each) => own !== null && isLive(each) && each.members.includes(own));

/** A headline and a detail for a member, once it has started.
 * @param {Schedule} schedule @returns {[string, string]}
 */
export function describeNext(schedule) {
  const { status, you, winners = [] } = schedule.state;
  const me = schedule.people.get(schedule.own ?? 0);
  const watch = gettext("Press any pairing to watch it.");
  if (status === "ended") {
    if (me && winners.includes(me.id)) return [gettext("You won!"), gettext("Thanks for playing!")];
    const place = me?.rank && fill(gettext("You finished in place %(rank)s."), { rank: me.rank });
    return [gettext("That’s the end"), place || ""];
  }
  if (!me) return [gettext("You are watching"), watch];
  if (me.withdrawn) return [gettext("You have withdrawn"), watch];
  if (me.out) return [gettext("You are out"), watch];
  if (!you?.next) return [gettext("You have played all your games"), watch];
  const round = roundName(schedule, you.next.round - 1);
  if (you.next.bye) return [gettext("You sit this round out"), round];
  const name = named(schedule, you.next.opponent);
  const playing = ownLivePairing(schedule);
  if (playing) {
    const detail = playing.choosing ? outcomeOf(schedule, playing) : round;
    return [fill(gettext("You are playing %(name)s"), { name }), detail];
  }
  if (you.next.opponent) return [fill(gettext("Next you play %(name)s"), { name }), round];
  const feeder = feederFor(schedule, you.next.round - 1);
  if (!feeder || isBye(feeder) || feeder.members.includes(null)) {
    return [gettext("You are through"), round];
  }
  const [first, second] = feeder.members.map((member) => named(schedule, member));
  return [fill(gettext("Next you play %(first)s or %(second)s"), { first, second }), round];
}
