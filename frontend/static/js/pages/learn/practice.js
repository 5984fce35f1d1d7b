/** Starts a practice game from a teaching page. */

import { post } from "../../net/api.js";

/** @typedef {{variant?: string, level: string, seat: number, moves?: number[][]}} Practice */

export const HANDED_OVER = "#practice=";

/** A game cannot be framed, and may have no cookie there, so a new tab starts it.
 * @param {Practice} game
 */
export async function startPractice({ variant, level, seat, moves }) {
  const game = { variant, level, seat, moves };
  if (self !== top) {
    open(location.href.split("#")[0] + HANDED_OVER + encodeURIComponent(JSON.stringify(game)));
    return;
  }
  location.assign(`/g/${(await post("/api/games", { ...game, mode: "practice" })).id}`);
}
