/** A rematch with a bot account is a new challenge, since bots do not follow finished games. */

import { explain, post } from "../../net/api.js";

/** @import {Table} from "./types" */

/** @param {Table} table */
export function opposingBot(table) {
  const { seats, terms } = table.state;
  const other = terms.presence && seats.length === 2 ? seats[1 - (table.mySeat() ?? 0)] : undefined;
  return other?.bot && other.kind === "human" ? other.name : null;
}

/** On the same terms, with the other side starting.
 * @param {Table} table @param {string} opponent
 */
export async function challengeAgain(table, opponent) {
  const { id, variant, clock, match, rated } = table.state;
  const { days, seconds, increment } = clock ?? {};
  const request = {
    mode: "friend",
    opponent,
    key: `rematch ${id}`,
    variant,
    rated,
    seat: 1 - (table.mySeat() ?? 0),
    games: match?.games ?? 1,
    clock: clock && (days ? { days } : { seconds, increment }),
  };
  try {
    location.assign(`/g/${(await post("/api/games", request)).id}`);
  } catch (error) {
    table.notify(explain(error));
  }
}
