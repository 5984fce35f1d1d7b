/** The transport inside the browser. It keeps a person's latest game against each opponent. */

import { ownKey } from "../../ui/person.js";
import { recall, remember } from "../../ui/settings.js";
import { afterMessage, anyOf, idOf, loserOf, newGame, rematchOf, stateOf } from "./referee.js";
import { isLegal, replay, turnOf } from "./rules.js";

/** @import {State, Transport} from "../game/types" */
/** @import {Game, Opponent} from "./referee.js" */
/** @import {Solver} from "./solver.js" */

/** @returns {Record<string, Game | undefined>} by opponent */
const keptGames = () => recall(ownKey("offline games"), {});

/** Storage can hold anything. @param {Game | undefined} game @param {Opponent} opponent */
function isSound(game, opponent) {
  if (game?.opponent !== opponent) return false;
  const { moves, score, number, revision, seat, resigned } = game;
  if (!Array.isArray(moves) || !moves.every(Array.isArray) || score?.length !== 2) return false;
  return (
    [number, revision, score[0], score[1]].every(Number.isInteger) &&
    [seat, resigned ?? 0].every((each) => each === 0 || each === 1) &&
    `${replay(moves)}` === `${moves}` &&
    moves.every((move, ply) => isLegal(moves.slice(0, ply), move))
  );
}

/** @param {Record<string, State>} blanks by mode @param {Solver} solver */
export function createLocalTransport(blanks, solver) {
  /** Those that this page has shown, by id. @type {Record<string, Game>} */
  const games = {};
  /** @type {Partial<Record<Opponent, Game>>} */
  const latest = {};

  /** @param {Game} game */
  function store(game) {
    games[idOf(game)] = latest[game.opponent] = game;
    remember(ownKey("offline games"), { ...keptGames(), [game.opponent]: game });
    return stateOf(game, blanks);
  }

  /** @param {Opponent} opponent @param {number} [seat] */
  function start(opponent, seat = latest[opponent]?.seat ?? 0) {
    const number = (latest[opponent]?.number ?? -1) + 1;
    return store(newGame({ opponent, seat, number }, solver));
  }

  /** The unfinished game against this opponent, or else a new one. @param {Opponent} opponent */
  function resume(opponent) {
    const kept = keptGames()[opponent];
    if (isSound(kept, opponent)) latest[opponent] ??= kept;
    const game = latest[opponent];
    return game && loserOf(game) === null ? store(game) : start(opponent);
  }

  /** @type {Transport} */
  const transport = {
    /** @param {any} options */
    create: async ({ mode, level, seat }) => start(mode === "local" ? mode : level, seat),
    read: async (id) => stateOf(games[id], blanks),
    unfinished: async () => [],

    async hint(id) {
      const { moves } = games[id];
      const { line, wins } = anyOf(solver.bestOutcomes(moves));
      const outcome = wins ? "win" : "loss";
      return { ply: moves.length, line, colour: turnOf(moves), wins, outcome };
    },

    connect({ id }, { onMessage }) {
      let isClosed = false;
      /** @type {string | null} */
      let next = null;
      return {
        send(message) {
          if (message.type === "pick") return;
          const game = games[id];
          if (message.type === "rematch" && loserOf(game) !== null) {
            next ??= store(rematchOf(game, solver)).id;
          } else if (!next) store(afterMessage(game, message, solver));
          const state = { ...stateOf(games[id], blanks), next, latest: next ?? id };
          // The page gets to draw its own line first.
          setTimeout(() => isClosed || onMessage(state));
        },
        reopen() {},
        close() {
          isClosed = true;
        },
      };
    },
  };
  return { transport, resume };
}
