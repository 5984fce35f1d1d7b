/** The rules of the classic game. A position is its list of moves. */

import { allLines } from "../../board/geometry.js";

export const DOTS = [0, 1, 2, 3, 4, 5];
/** In the server's order. */
export const LINES = allLines(DOTS.length);

/** Its place in `LINES`, or -1. @param {number[]} line its dots, in either order */
export const indexOf = ([a, b]) =>
  LINES.findIndex(([low, high]) => low === Math.min(a, b) && high === Math.max(a, b));

/** @param {Move[]} moves */
export const turnOf = (moves) => moves.length % 2;

/** @param {Move[]} moves @param {number} a @param {number} b */
const colourOf = (moves, a, b) =>
  moves.find((move) => move[0] === Math.min(a, b) && move[1] === Math.max(a, b))?.[2];

/** The dot that makes a triangle of this colour with the line, if one does.
 * @param {Move[]} moves @param {Line | Move} line @param {number} colour
 */
const thirdCorner = (moves, [a, b], colour) =>
  DOTS.find((dot) => colourOf(moves, a, dot) === colour && colourOf(moves, b, dot) === colour);

/** @param {Move[]} moves */
export const freeLines = (moves) => LINES.filter(([a, b]) => colourOf(moves, a, b) === undefined);

/** @param {Move[]} moves @param {number} colour */
export const poisonLines = (moves, colour) =>
  freeLines(moves).filter((line) => thirdCorner(moves, line, colour) !== undefined);

/** @param {Move[]} moves @param {number} colour */
export const safeLines = (moves, colour) =>
  freeLines(moves).filter((line) => thirdCorner(moves, line, colour) === undefined);

/** The triangle that ended the game; empty while it goes on. @param {Move[]} moves */
export function closedDots(moves) {
  const last = moves.at(-1);
  const corner = last && thirdCorner(moves, last, last[2]);
  return last && corner !== undefined ? [last[0], last[1], corner].sort() : [];
}

/** That triangle's sides. @param {Move[]} moves */
export function closedLines(moves) {
  const dots = closedDots(moves);
  return LINES.filter((line) => line.every((dot) => dots.includes(dot)));
}

/** @param {Move[]} moves */
export const isOver = (moves) => closedDots(moves).length > 0;

/** @param {Move[]} moves @param {number[]} line */
export const isLegal = (moves, line) =>
  !isOver(moves) && freeLines(moves).includes(LINES[indexOf(line)]);

/** @param {Move[]} moves @param {number[]} line a legal one @returns {Move[]} */
export const play = (moves, [a, b]) => [...moves, [Math.min(a, b), Math.max(a, b), turnOf(moves)]];

/** @param {number[][]} lines @returns {Move[]} */
export const replay = (lines) => lines.reduce(play, /** @type {Move[]} */ ([]));
