/** The puzzle progress that a browser holds from before the server kept it. */

import { recall } from "../../ui/settings.js";

const MOST = 999_999;
const MOST_MISSES = 19;

/** Storage can hold anything, so a value of the wrong kind is left out.
 * @param {unknown} value @param {number} least
 */
const count = (value, least = 0) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= MOST
    ? Number(value)
    : undefined;

/** @param {unknown} value */
const day = (value) =>
  typeof value === "string" && new Date(value).toJSON()?.slice(0, 10) === value ? value : undefined;

/** The body for `/api/progress/carry-over`, or null if there is nothing. */
export function readBrowserProgress() {
  /** @type {Record<string, unknown>[]} */
  const [run, daily] = [recall("puzzles", {}), recall("daily", {})];
  const misses = "x".repeat(Math.min(count(daily.misses) ?? 0, MOST_MISSES));
  const kept = {
    easy: count(run.easy, 1),
    medium: count(run.medium, 1),
    hard: count(run.hard, 1),
    solved: count(run.solved),
    clean: count(run.clean),
    days: count(daily.days),
    in_a_row: count(daily.inARow),
    solved_on: day(daily.solvedOn),
    tried_on: day(daily.date),
    trail: `${misses}${daily.helped === true ? "h" : ""}`,
  };
  return Object.values(kept).some(Boolean) ? kept : null;
}

/** So that the next person to log in here is not given it too. The chosen grade stays. */
export function forgetBrowserProgress() {
  const { grade } = recall("puzzles", { grade: "easy" });
  localStorage.setItem("puzzles", JSON.stringify({ grade }));
  localStorage.removeItem("daily");
}
