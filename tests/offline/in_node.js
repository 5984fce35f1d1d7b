/** Answers the questions of test_agreement.py, from standard input, with the browser's code. */

import { json } from "node:stream/consumers";
import { candidates } from "../../frontend/static/js/pages/offline/opponents.js";
import { puzzleAnswers } from "../../frontend/static/js/pages/offline/puzzle-answers.js";
import * as referee from "../../frontend/static/js/pages/offline/referee.js";
import { poisonLines } from "../../frontend/static/js/pages/offline/rules.js";
import { createSolver } from "../../frontend/static/js/pages/offline/solver.js";

const { solution, blanks, kind, questions } = await json(process.stdin);
const solver = createSolver(solution);

const answer = {
  position: (moves) => ({
    poison: [poisonLines(moves, 0), poisonLines(moves, 1)],
    outcomes: solver.analyse(moves).map(({ line, wins, ends_in }) => [line, wins, ends_in]),
    levels: ["easy", "medium", "hard"].map((level) => candidates(solver, moves, level)),
    reply: solver.bestReply(moves),
  }),

  route: ([route, query]) => puzzleAnswers(solution, solver)[route](query),

  series(messages) {
    let game = referee.newGame({ opponent: "local" }, solver);
    return messages.map((message) => {
      const isRematch = message.type === "rematch";
      game = isRematch
        ? referee.rematchOf(game, solver)
        : referee.afterMessage(game, message, solver);
      return referee.stateOf(game, blanks);
    });
  },
}[kind];

process.stdout.write(JSON.stringify(await Promise.all(questions.map(answer))));
