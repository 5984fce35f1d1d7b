/** Lines and games as text, and as addresses of the analysis board. */

import { letter, lineName } from "../../board/geometry.js";

/** @typedef {{variant: string, text: string, firstPen: number, ply?: number}} Wanted */

/** The game of the puzzles and the course, and of an address that names no other. */
export const USUAL_VARIANT = "classic";

/** "A–C–E", with word joiners that keep it on one row. @param {number[]} dots */
export const spelled = (dots) =>
  [...dots]
    .sort((a, b) => a - b)
    .map(letter)
    .join("\u2060–\u2060");

/** @param {Line | Move} line */
export const spelledLine = ([a, b]) => spelled([a, b]);

/** @param {(Line | Move)[]} moves @param {string} between */
export const gameText = (moves, between = " ") => moves.map(lineName).join(between);

/** Names the variant, since the same lines are another game in each.
 * @param {string} variant @param {(Line | Move)[]} moves
 */
export const textToCopy = (variant, moves) => `${variant}: ${gameText(moves)}`;

/** @param {string} variant @param {(Line | Move)[]} moves @param {number} ply
 * @param {number} firstPen the pen of whoever started
 */
export function analysisAddress(variant, moves, ply, firstPen) {
  const query = new URLSearchParams();
  if (variant !== USUAL_VARIANT) query.set("variant", variant);
  if (moves.length) query.set("moves", gameText(moves, "-"));
  if (ply < moves.length) query.set("ply", `${ply}`);
  if (firstPen) query.set("first", "blue");
  return `/learn/analysis${`${query}` && `?${query}`}`;
}

/** @param {string} search the query of an address that holds a game @returns {Wanted} */
export function readAddress(search) {
  const query = new URLSearchParams(search);
  return {
    variant: query.get("variant") || USUAL_VARIANT,
    text: query.get("moves") ?? "",
    firstPen: Number(query.get("first") === "blue"),
    ply: /^\d+$/.test(query.get("ply") ?? "") ? Number(query.get("ply")) : undefined,
  };
}
