/** The puzzles' questions. When the server is out of reach, the browser answers them itself. */

import { get, Refusal } from "../../net/api.js";
import { ownDay } from "../../ui/own-day.js";
import { isShell } from "../../ui/person.js";
import { puzzleAnswers } from "../offline/puzzle-answers.js";
import { loadSolution } from "../offline/solution.js";
import { hasKeptProgress, keptProgress } from "./kept-progress.js";
import { loadProgress } from "./progress.js";
import { savesSettled, unsentSaves } from "./saves.js";
import { ask } from "./study.js";

/** @import {Progress} from "./progress.js" */

const PATIENCE_MS = 4_000;
/** Once the line has failed, until it works again. */
const LITTLE_PATIENCE_MS = 500;

let patience = PATIENCE_MS;

/** The server's answer or its refusal, unless the line fails or hangs and `locally` succeeds.
 * @template Answer @param {() => Promise<Answer>} remotely @param {() => Promise<Answer>} locally
 * @returns {Promise<Answer>}
 */
function eitherWay(remotely, locally) {
  if (isShell) return locally();
  return new Promise((resolve, reject) => {
    function doWithout() {
      patience = LITTLE_PATIENCE_MS;
      return locally().then(resolve);
    }
    const overdue = setTimeout(() => doWithout().catch(() => {}), patience);
    remotely().then(
      (answer) => {
        clearTimeout(overdue);
        patience = PATIENCE_MS;
        resolve(answer);
      },
      (error) => {
        clearTimeout(overdue);
        if (error instanceof Refusal && error.isPassing) doWithout().catch(() => reject(error));
        else reject(error);
      },
    );
  });
}

/** @type {typeof ask} */
export function askOnAnyLine(route, query = {}) {
  async function locally() {
    const { solution, solver } = await loadSolution();
    return puzzleAnswers(solution, solver)[route](query);
  }
  return ask(route, query, (address) => eitherWay(() => get(address), locally));
}

/** With all that has been saved so far. @returns {Promise<Progress>} */
export const progressOnAnyLine = (date = ownDay()) =>
  eitherWay(
    () => savesSettled().then(() => loadProgress({ date })),
    async () => {
      if (!isShell && !hasKeptProgress()) throw new Error("Only the server knows it");
      return keptProgress(unsentSaves(), date);
    },
  );

/** Fetches the solver's table while there is a line. A later question tries again. */
export const prepareForAnyLine = () => loadSolution().catch(() => {});
