/** The practice AI. At each level it picks at random from these lines, as the server's does. */

import { freeLines, play, safeLines, turnOf } from "./rules.js";
import { best } from "./solver.js";

/** @import {Solver} from "./solver.js" */

/** @param {Solver} solver @param {Move[]} moves @param {string} level @returns {Line[]} */
export function candidates(solver, moves, level) {
  if (level === "hard") return solver.trappingLines(moves);
  const mover = turnOf(moves);
  const safe = safeLines(moves, mover);
  const lines = safe.length ? safe : freeLines(moves);
  if (level === "easy") return lines;
  return best(lines, (line) => {
    const after = play(moves, line);
    return safeLines(after, mover).length - safeLines(after, 1 - mover).length;
  });
}
