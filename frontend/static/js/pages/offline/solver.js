/** Looks positions up in the Python solver's table, which has one for each class of renamings. */

import { DOTS, freeLines, indexOf, isOver, LINES, play, safeLines, turnOf } from "./rules.js";

/**
 * @typedef {object} Solution
 * @property {number[][][]} positions by the number of lines drawn: each colour's lines, the lines
 *   left with perfect play and, if the mover loses, the hard AI's tries. A set of lines is a bitmask.
 * @property {Record<string, number[][]>} puzzles for each grade, the lines of its puzzles
 * @property {Record<string, number[]>} daily for each grade, the order in which days take them
 * @property {Schema["PuzzleAnswer"]["grade"][]} weekdays the grades from Monday on
 */
/** @typedef {{line: Line, wins: boolean, ends_in: number}} Outcome for whoever draws the line */
/** @typedef {ReturnType<typeof createSolver>} Solver */

/** @param {number[]} dots @returns {number[][]} */
const ordersOf = (dots) =>
  dots.length
    ? dots.flatMap((first) =>
        ordersOf(dots.filter((dot) => dot !== first)).map((rest) => [first, ...rest]),
      )
    : [[]];

/** @param {number} lines @param {number[]} renaming where it sends each line */
function renamed(lines, renaming) {
  let image = 0;
  for (let line = 0; lines >> line; line++) image |= ((lines >> line) & 1) << renaming[line];
  return image;
}

/** @template Item @param {Item[]} items @param {(item: Item) => number} merit */
export function best(items, merit) {
  const merits = items.map(merit);
  const most = Math.max(...merits);
  return items.filter((_, index) => merits[index] === most);
}

/** The winner hurries and the loser delays. @param {Outcome} outcome */
const meritOf = ({ wins, ends_in }) => (wins ? 2 * LINES.length - ends_in : ends_in);

/** @param {Solution} solution */
export function createSolver({ positions }) {
  const renamings = ordersOf(DOTS).map((names) =>
    LINES.map(([a, b]) => indexOf([names[a], names[b]])),
  );
  /** Filled as they are needed. @type {Map<number, {endsIn: number, traps: number}>[]} */
  const classesByPly = [];

  /** A class is known by the least of its positions. @param {number[]} owned */
  function classOf([first, second]) {
    let found = { key: Number.POSITIVE_INFINITY, renaming: renamings[0] };
    for (const renaming of renamings) {
      const key = renamed(first, renaming) | (renamed(second, renaming) << LINES.length);
      if (key < found.key) found = { key, renaming };
    }
    return found;
  }

  /** @param {Move[]} moves of an unfinished game */
  function lookUp(moves) {
    classesByPly[moves.length] ??= new Map(
      positions[moves.length].map(([first, second, endsIn, traps]) => {
        const { key, renaming } = classOf([first, second]);
        return [key, { endsIn, traps: renamed(traps, renaming) }];
      }),
    );
    const owned = [0, 0];
    for (const move of moves) owned[move[2]] |= 1 << indexOf(move);
    const { key, renaming } = classOf(owned);
    const entry = classesByPly[moves.length].get(key);
    if (!entry) throw new Error(`The table lacks ${moves.join(" ")}`);
    return { ...entry, renaming };
  }

  /** @param {Move[]} moves @returns {Outcome[]} one for each free line */
  function analyse(moves) {
    if (isOver(moves)) return [];
    const safe = safeLines(moves, turnOf(moves));
    return freeLines(moves).map((line) => {
      const ends_in = safe.includes(line) ? lookUp(play(moves, line)).endsIn + 1 : 1;
      // Whoever draws the last line loses.
      return { line, wins: ends_in % 2 === 0, ends_in };
    });
  }

  /** @param {Move[]} moves */
  const bestOutcomes = (moves) => best(analyse(moves), meritOf);

  return {
    analyse,
    bestOutcomes,

    /** Every winning line or, in a lost position, the best traps. @param {Move[]} moves */
    trappingLines(moves) {
      const { traps, renaming } = lookUp(moves);
      if (traps) return LINES.filter((_, line) => (traps >> renaming[line]) & 1);
      return analyse(moves).flatMap(({ line, wins }) => (wins ? [line] : []));
    },

    /** Of the best lines, the first that has fewest winning answers. @param {Move[]} moves */
    bestReply(moves) {
      const answers = (/** @type {Outcome} */ { line }) =>
        analyse(play(moves, line)).filter(({ wins }) => wins);
      return best(bestOutcomes(moves), (outcome) => -answers(outcome).length)[0].line;
    },
  };
}
