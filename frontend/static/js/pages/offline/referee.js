/** A practice or one-device game inside the browser: what a message does to it, and its state. */

import { candidates } from "./opponents.js";
import { closedDots, closedLines, isLegal, isOver, play, poisonLines, turnOf } from "./rules.js";

/** @import {Sent, State} from "../game/types" */
/** @import {Solver} from "./solver.js" */
/** @typedef {NonNullable<State["level"]> | "local"} Opponent `local` is a person at this device */
/**
 * @typedef {object} Game
 * @property {Opponent} opponent
 * @property {number} number how many games against that opponent came before
 * @property {number} revision
 * @property {number} seat the player's, against the AI
 * @property {Move[]} moves
 * @property {number[]} score each seat's wins before this game
 * @property {number | null} resigned the seat that did
 */

/** @template Item @param {Item[]} items */
export const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @param {Pick<Game, "opponent" | "number">} game */
export const idOf = ({ opponent, number }) => `${opponent}-${number}`;

/** @param {Game} game */
const seatsOf = ({ opponent, seat }) => (opponent === "local" ? [0, 1] : [seat]);

/** @param {Game} game */
export const loserOf = ({ moves, resigned }) => (isOver(moves) ? 1 - turnOf(moves) : resigned);

/** @param {Game} game */
const winsOf = (game) => game.score.map((wins, seat) => wins + Number(loserOf(game) === 1 - seat));

/** @param {Game} game @param {Solver} solver @returns {Game} */
function withReply(game, solver) {
  const { moves, opponent } = game;
  if (isOver(moves) || seatsOf(game).includes(turnOf(moves))) return game;
  return { ...game, moves: play(moves, anyOf(candidates(solver, moves, opponent))) };
}

/** @param {Pick<Game, "opponent"> & Partial<Game>} setup @param {Solver} solver */
export const newGame = (setup, solver) =>
  withReply(
    { number: 0, revision: 0, seat: 0, moves: [], score: [0, 0], resigned: null, ...setup },
    solver,
  );

/** The next of a series, in which the other seat starts. @param {Game} game @param {Solver} solver */
export function rematchOf(game, solver) {
  const { opponent, number, seat } = game;
  const setup = { opponent, number: number + 1, seat: 1 - seat, score: winsOf(game).reverse() };
  return newGame(setup, solver);
}

/** Gives the same game for a message that does not apply, such as a repeat.
 * @param {Game} game @param {Sent} message @param {Solver} solver @returns {Game}
 */
export function afterMessage(game, { type, ply, line }, solver) {
  const { moves, resigned } = game;
  const [seats, next] = [seatsOf(game), { ...game, revision: game.revision + 1 }];
  if (type === "resign" && loserOf(game) === null) {
    return { ...next, resigned: seats.length > 1 ? turnOf(moves) : game.seat };
  }
  if (ply !== moves.length || resigned !== null) return game;
  if (type === "move" && Array.isArray(line) && isLegal(moves, line)) {
    return withReply({ ...next, moves: play(moves, line) }, solver);
  }
  const lastOwn = moves.findLastIndex(([, , colour]) => seats.includes(colour));
  return type === "undo" && lastOwn >= 0 ? { ...next, moves: moves.slice(0, lastOwn) } : game;
}

/** @param {Game} game @param {Record<string, State>} blanks by mode @returns {State} */
export function stateOf(game, blanks) {
  const { opponent, moves, revision, resigned } = game;
  const isLocal = opponent === "local";
  const blank = blanks[isLocal ? "local" : "practice"];
  const [id, loser] = [idOf(game), loserOf(game)];
  const reason = resigned === null ? "closed" : "resigned";
  return {
    ...blank,
    id,
    latest: id,
    revision,
    level: isLocal ? blank.level : opponent,
    status: loser === null ? "playing" : "finished",
    seats: game.seat ? [...blank.seats].reverse() : blank.seats,
    host: game.seat,
    your_seats: seatsOf(game),
    turn: loser === null ? turnOf(moves) : null,
    moves,
    poison: [poisonLines(moves, 0), poisonLines(moves, 1)],
    result: loser === null ? null : { loser, reason, dots: closedDots(moves) },
    closed_lines: closedLines(moves),
    score: winsOf(game),
  };
}
