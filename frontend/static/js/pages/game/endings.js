/** How a game ended, in sentences. */

import { letter } from "../../board/geometry.js";
import { fill, shownName } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";

/** @import {Table} from "./types" */

/** @param {Table} table @param {string} name @returns {[string, string]} */
function describeDeclined({ state }, name) {
  const reason = state.challenges_you
    ? gettext("You declined the challenge.")
    : fill(gettext("%(name)s declined the challenge."), { name: verbatim(shownName(name)) });
  return [gettext("No game this time"), reason];
}

/** @param {Table} table @param {number | null} loser */
function describeWinner(table, loser) {
  if (loser === null) return table.rules.words?.drawn ?? "";
  const forTwo = table.state.seats.length === 2;
  if (loser === table.mySeat()) return gettext("You lose");
  if (table.mySeat() !== null) return forTwo ? gettext("You win!") : gettext("You share the win!");
  return forTwo
    ? fill(gettext("%(name)s wins"), { name: table.nameOf(1 - loser) })
    : fill(gettext("%(name)s loses"), { name: table.nameOf(loser) });
}

/** A headline and its reason. @param {Table} table @returns {[string, string]} */
export function describeEnding(table) {
  const { mode, your_seats, result, aborted, ended_by, match, challenge, event } = table.state;
  const { words } = table.rules;
  if (aborted === "declined" && challenge) return describeDeclined(table, challenge.to);
  const dots = (result?.dots ?? []).map(letter);
  const seat = dots.length
    ? table.seatAt(table.state.moves.length - 1)
    : (result?.loser ?? ended_by);
  /** To whoever caused it, and to the others. @type {Record<string, string[]>} */
  const reasons = {
    closed: words?.closed ?? [
      gettext("You closed the triangle %(dots)s."),
      gettext("%(name)s closed the triangle %(dots)s."),
    ],
    full: [words?.full ?? ""],
    resigned: [gettext("You resigned."), gettext("%(name)s resigned.")],
    timeout:
      ended_by === null
        ? [gettext("You ran out of time."), gettext("%(name)s ran out of time.")]
        : [gettext("You missed your first move."), gettext("%(name)s missed their first move.")],
    abandoned: [gettext("You left the game."), gettext("%(name)s left the game.")],
    called_off: [gettext("You called it off."), gettext("%(name)s called it off.")],
    expired: [
      event ? gettext("The time is up.") : gettext("Nobody took up the invitation in time."),
    ],
    host: [gettext("The host ended this game.")],
    moderator: [gettext("A moderator ended this game.")],
  };
  const [own = "", others] = reasons[result?.reason ?? aborted ?? ""] ?? [];
  let reason = others ? "" : own;
  if (others && seat !== null) {
    const shape = { dots: verbatim(dots.join("–")), first: verbatim(dots[0] ?? "") };
    const values = { name: table.nameOf(seat), ...shape };
    reason = fill(seat === table.mySeat() ? own : others, values);
  }
  if (table.state.void) return [gettext("Result voided"), gettext("It counts for nobody.")];
  if (!result) reason += ` ${gettext("It counts for nobody.")}`;
  else if (match?.over && match.number < match.games)
    reason += ` ${gettext("That loses the remaining games too.")}`;
  // The first no-show is free, so this comes in time.
  if (mode === "paired" && aborted !== "called_off" && your_seats.includes(ended_by ?? -1))
    reason += ` ${gettext("If you miss more games, you must wait before you are paired again.")}`;
  if (!result) return [gettext("Game called off"), reason];
  if (!match?.over) return [describeWinner(table, result.loser), reason];
  if (match.winner === null) return [gettext("The match is drawn"), reason];
  if (match.winner === table.mySeat()) return [gettext("You win the match!"), reason];
  return [fill(gettext("%(name)s wins the match"), { name: table.nameOf(match.winner) }), reason];
}
