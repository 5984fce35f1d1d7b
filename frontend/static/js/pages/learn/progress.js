/** Reads the progress in the puzzles and the course that the server keeps. */

import { get, post } from "../../net/api.js";
import { ownDay } from "../../ui/own-day.js";
import { forgetBrowserProgress, readBrowserProgress } from "./browser-progress.js";
import { keepProgress } from "./kept-progress.js";
import { canSave } from "./saves.js";

/** @typedef {Schema["PuzzleAnswer"]["grade"]} Grade */

/** @typedef {Schema["Progress"]} Progress */

/** @param {string} date @returns {Promise<Progress>} */
export async function readProgress(date) {
  const progress = await get(`/api/progress?date=${date}`);
  keepProgress(progress);
  return progress;
}

/** First hands over whatever this browser kept by itself.
 * @param {{mayJoin?: boolean, date?: string}} options whether that may make a visitor a player,
 *   and the day of the daily puzzle
 * @returns {Promise<Progress>}
 */
export async function loadProgress({ mayJoin = true, date = ownDay() } = {}) {
  const progress = await readProgress(date);
  const kept = readBrowserProgress();
  if (!kept || !canSave || !(mayJoin || progress.is_player)) return progress;
  try {
    await post("/api/progress/carry-over", kept);
    forgetBrowserProgress();
    return await readProgress(date);
  } catch {
    // The browser still has it, and the next visit tries again.
    return progress;
  }
}
