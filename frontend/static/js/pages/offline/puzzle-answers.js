/** What the server would answer a puzzle's page, worked out from the solver's table. */

import { letter } from "../../board/geometry.js";
import { closedDots, DOTS, isOver, LINES, play, poisonLines, replay, turnOf } from "./rules.js";

/** @import {Solution, Solver} from "./solver.js" */

const DAY_MS = 86_400_000;
const FIRST_MONDAY = Date.parse("0001-01-01");

/** As much of a `Snapshot` as a puzzle uses. @param {Move[]} moves */
const snapshot = (moves) => ({
  text: moves.map(([a, b]) => letter(a) + letter(b)).join(" "),
  moves,
  turn: isOver(moves) ? null : turnOf(moves),
  poison: [poisonLines(moves, 0), poisonLines(moves, 1)],
  closed: closedDots(moves),
});

/** @param {string} text such as "AB CD" */
function readGame(text) {
  const letters = DOTS.map(letter);
  return replay(text.split(" ").map((line) => [...line].map((each) => letters.indexOf(each))));
}

/** With the dots in the order of their hashes, as `renamed` in game/sim/puzzles.py has them.
 * @param {number[]} lines @param {string} seed
 */
async function renamed(lines, seed) {
  const hashes = await Promise.all(
    DOTS.map(async (dot) => {
      const hash = await crypto.subtle.digest(
        "SHA-256",
        new TextEncoder().encode(`${seed}/${dot}`),
      );
      return new DataView(hash).getBigUint64(0);
    }),
  );
  const names = [...DOTS].sort((a, b) => Number(hashes[a] - hashes[b]));
  return snapshot(replay(lines.map((line) => LINES[line].map((dot) => names[dot]))));
}

/** By route of the API. Each takes that route's query.
 * @param {Solution} solution @param {Solver} solver
 * @returns {Record<string, (query: any) => Promise<object> | object>}
 */
export const puzzleAnswers = ({ puzzles, daily, weekdays }, solver) => ({
  async "puzzles/daily"({ date }) {
    const day = (Date.parse(date) - FIRST_MONDAY) / DAY_MS;
    const grade = weekdays[day % 7];
    const among = (/** @type {string[]} */ days) => days.filter((each) => each === grade).length;
    const earlier = Math.floor(day / 7) * among(weekdays) + among(weekdays.slice(0, day % 7));
    const lines = puzzles[grade][daily[grade][earlier % daily[grade].length]];
    return { grade, date, position: await renamed(lines, date) };
  },

  async "puzzles/run"({ grade, number }) {
    const lines = puzzles[grade][(number - 1) % puzzles[grade].length];
    return { grade, date: null, position: await renamed(lines, `${grade}/${number}`) };
  },

  "puzzles/reply"({ moves }) {
    let position = readGame(moves);
    const wins = !isOver(position) && !solver.bestOutcomes(position)[0].wins;
    const positions = [position];
    // A winning line gets one answer, and a losing one its whole refutation.
    while (!isOver(position) && !(wins && positions.length > 1)) {
      position = play(position, solver.bestReply(position));
      positions.push(position);
    }
    return { wins, positions: positions.map(snapshot) };
  },

  analysis: ({ moves }) => ({ lines: solver.analyse(readGame(moves)) }),
});
