/** What the result card offers to do next, and what it says about that. */

import { fill } from "../../ui/dom.js";

/** @import {Table} from "./types" */

/** @param {Table} table */
export const endsOwnStreak = ({ state }) =>
  state.terms.streak && state.your_seats.includes(state.result?.loser ?? -1) && state.streak;

/** In a game for three, the seat whose player left. The others can start again without them.
 * @param {Table} table
 */
export function leaverOf({ state }) {
  const { seats, result, aborted, ended_by } = state;
  return seats.length > 2 && (result?.reason ?? aborted) === "abandoned" ? ended_by : null;
}

/** Who has offered a rematch, or turned one down. @param {Table} table */
export function describeOffer(table) {
  const { rematch, declined, next } = table.state;
  const others = rematch.filter((seat) => !table.state.your_seats.includes(seat));
  const [name, other] = others.map((seat) => table.nameOf(seat));
  if (next) return "";
  if (other) return fill(gettext("%(name)s and %(other)s want a rematch."), { name, other });
  if (name && rematch.length > 1)
    return fill(gettext("You and %(name)s want a rematch."), { name });
  if (name) return fill(gettext("%(name)s wants a rematch."), { name });
  if (rematch.length) return gettext("You offered a rematch.");
  const closed = declined.findLast(({ kind }) => kind === "rematch");
  if (!closed || closed.by === table.mySeat()) return "";
  const text =
    closed.by === closed.seat
      ? gettext("%(name)s withdrew the offer.")
      : gettext("%(name)s said no to a rematch.");
  return fill(text, { name: table.nameOf(closed.by) });
}

/** What a rematch would be, or that there has been one. @param {Table} table */
export function describeNextGame(table) {
  const { terms, next, match } = table.state;
  if (!terms.presence && !terms.one_device) return "";
  if (next) return gettext("There is a newer game in this series.");
  if (!canRematch(table)) return "";
  const leaver = leaverOf(table);
  if (leaver !== null && leaver !== table.mySeat()) {
    const text = gettext("You can start again with an open seat in place of %(name)s.");
    return fill(text, { name: table.nameOf(leaver) });
  }
  if (match) {
    const { games } = match;
    return fill(
      ngettext("A rematch is %(games)s more game.", "A rematch is %(games)s more games.", games),
      { games },
    );
  }
  if (table.mySeat() === 1) return gettext("In a rematch, you start.");
  return fill(gettext("In a rematch, %(name)s starts."), { name: table.nameOf(1) });
}

/** @param {Table} table */
function canRematch(table) {
  const { terms, seats, next } = table.state;
  return terms.rematch && table.isSeated() && !next && seats.every(({ kind }) => kind !== "open");
}

/** Whether each button is shown, by its id. @param {Table} table */
export function cardButtons(table) {
  const { terms, result, rematch, moves, next, latest, event } = table.state;
  const isSeated = table.isSeated();
  const isSolo = terms.streak || terms.hints;
  // Taking back a win would only strike it from the player's record.
  const isRegretted =
    result?.reason === "full" ||
    (result?.reason === "closed" && table.state.your_seats.includes(result.loser ?? -1));
  return {
    again: isSeated && isSolo && !next,
    rematch: canRematch(table),
    decline: canRematch(table) && terms.presence && rematch.length > 0,
    "take-back": canRematch(table) && terms.undo && isRegretted,
    "follow-latest": Boolean(next) && !isSolo,
    follow: Boolean(next) && (isSolo || next !== latest),
    review: Boolean(result) && moves.length > 0 && table.isOnServer,
    "new-game": !event && !next && !(isSeated && isSolo) && !canRematch(table),
    "result-say": isSeated && terms.phrases && !next,
  };
}
