/** Puzzle progress, kept on the device. */

import { fill } from "../../ui/dom.js";
import { recall, remember } from "../../ui/settings.js";

const DAY_MS = 86_400_000;
const MOST = 999_999;
const MOST_SQUARES = 10;

/** A stored record. Storage can hold anything, so a field of the wrong kind gets its default.
 * @template {Record<string, string | number | boolean>} T @param {string} key @param {T} usual
 */
function record(key, usual) {
  /** @returns {T} */
  function read() {
    const stored = recall(key, latest);
    const fits = (/** @type {unknown} */ value, /** @type {unknown} */ like) =>
      typeof like === "number"
        ? Number.isInteger(value) && Number(value) >= like && Number(value) <= MOST
        : typeof value === typeof like;
    const sound = Object.entries(stored).filter(([name, value]) => fits(value, usual[name]));
    return { ...usual, ...Object.fromEntries(sound) };
  }
  // Serves where storage is blocked.
  let latest = usual;
  return {
    read,
    /** @param {Partial<T>} changes */
    write(changes) {
      latest = { ...read(), ...changes };
      remember(key, latest);
    },
  };
}

/** The grade last chosen, the next puzzle of each grade, and the totals. */
export const run = record("puzzles", {
  grade: "easy",
  easy: 1,
  medium: 1,
  hard: 1,
  solved: 0,
  clean: 0,
});

/** How the puzzle of `date` is going, and the days solved. */
export const daily = record("daily", {
  date: "",
  misses: 0,
  helped: /** @type {boolean} */ (false),
  solvedOn: "",
  inARow: 0,
  days: 0,
});

/** The days in a row, which lapse once a whole day is missed. @param {string} today */
export function daysInARow(today) {
  const { solvedOn, inARow } = daily.read();
  return Date.parse(today) - Date.parse(solvedOn) <= DAY_MS ? inARow : 0;
}

/** The result to share. It names no line. @param {string} grade */
export function dailyResult(grade) {
  const { date, misses, helped } = daily.read();
  const squares = `${"🟥".repeat(Math.min(misses, MOST_SQUARES))}${helped ? "💡" : ""}🟩`;
  const outcome = helped
    ? gettext("Solved with help")
    : ngettext("Solved in %(tries)s try", "Solved in %(tries)s tries", misses + 1);
  return [
    fill(gettext("Six Dots daily puzzle, %(date)s (%(grade)s)"), { date, grade }),
    `${squares} ${fill(outcome, { tries: misses + 1 })}`,
    `${location.origin}/learn/daily`,
  ].join("\n");
}
