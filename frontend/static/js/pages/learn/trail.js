/** How a puzzle went: for each turn, an "x" for a wrong line and an "h" for help, parted by "/". */

import { fill, siteName } from "../../ui/dom.js";

const MOST_MARKS = 20;
const [FEWEST_SQUARES, MOST_SQUARES] = [3, 6];

/** @param {string} trail @param {number} turn from 0 @param {"x" | "h" | ""} mark */
export function withMark(trail, turn, mark) {
  const turns = trail.split("/");
  while (turns.length <= turn) turns.push("");
  if (mark !== "h" || !turns[turn].includes("h")) {
    turns[turn] = (turns[turn] + mark).slice(0, MOST_MARKS);
  }
  return turns.join("/");
}

/** @param {string} trail */
export const isClean = (trail) => !/[xh]/.test(trail);

/** A row of squares for each turn. @param {string} trail */
function grid(trail) {
  const rows = trail
    .split("/")
    .map((turn) => [...turn.slice(1 - MOST_SQUARES)].map((mark) => (mark === "x" ? "🟥" : "💡")));
  const width = Math.max(FEWEST_SQUARES, ...rows.map((row) => row.length + 1));
  return rows.map((row) => `${row.join("")}🟩${"⬜".repeat(width - row.length - 1)}`);
}

/** The daily result to share. It names no line and no dot.
 * @param {string} heading the day and the grade @param {string} trail @param {number} inARow
 */
export function dailyResult(heading, trail, inARow) {
  const tries = trail.split("x").length;
  const outcome = trail.includes("h")
    ? gettext("Solved with help")
    : tries === 1
      ? gettext("Perfect!")
      : ngettext("Solved in %(tries)s try", "Solved in %(tries)s tries", tries);
  const days = ngettext("%(days)s day in a row", "%(days)s days in a row", inARow);
  return [
    fill(gettext("%(site)s daily puzzle, %(day)s"), { site: siteName(), day: heading }),
    fill(inARow > 1 ? `${outcome} · 🔥 ${days}` : outcome, { tries, days: inARow }),
    ...grid(trail),
    `${location.origin}/learn/daily`,
  ].join("\n");
}
