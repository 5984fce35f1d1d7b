/** The players' ratings in a rated game, and what its match did to them. */

import { get, Refusal } from "../../net/api.js";
import { fill } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";

/** @import {Ratings, Table} from "./types" */

const ASK_AGAIN_MS = 1_000;
const ASK_AFTER_FAILURE_MS = 5_000;

/** A provisional rating has a question mark. @param {Table} table @param {number} seat */
export function ratingOf({ ratings }, seat) {
  const own = ratings?.seats[seat];
  if (!own) return "";
  return own.provisional ? verbatim(`${own.rating}?`) : `${own.rating}`;
}

/** For the result card. @param {Table} table */
export function describeRatingChange(table) {
  const seat = table.mySeat();
  const change = seat === null ? null : table.ratings?.seats[seat]?.change;
  if (seat === null || change == null) return table.ratings?.reason ?? "";
  const { rating = 0, provisional = false } = table.ratings?.seats[seat] ?? {};
  const text = provisional
    ? gettext("Your rating is now %(rating)s (%(change)s), and still settling.")
    : gettext("Your rating is now %(rating)s (%(change)s)");
  return fill(text, {
    rating,
    // Its sign stays on the left in Arabic.
    change: verbatim(change < 0 ? `−${-change}` : `+${change}`),
  });
}

/** Keeps `table.ratings` up to date as seats fill, games follow and the match ends.
 * @param {Table} table
 */
export function followRatings(table) {
  let asked = { id: "", status: "" };

  async function ask(question = asked) {
    if (question !== asked) return;
    try {
      /** @type {Ratings} */
      const ratings = await get(`/api/games/${question.id}/ratings`);
      if (question !== asked) return;
      table.update({ ratings });
      if (ratings.status === "waiting") table.after(ASK_AGAIN_MS, () => ask(question));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.isPassing) table.after(ASK_AFTER_FAILURE_MS, () => ask(question));
    }
  }

  table.watch(() => {
    const { id, status, rated } = table.state;
    // The next game swaps the seats.
    if (id !== asked.id) table.ratings = null;
    if (!rated || (id === asked.id && status === asked.status)) return;
    asked = { id, status };
    ask();
  });
}
