/** Fetches the solver's table, which the service worker also keeps. */

import { get } from "../../net/api.js";
import { createSolver } from "./solver.js";

/** @import {Solution, Solver} from "./solver.js" */

/** @type {Promise<{solution: Solution, solver: Solver}> | undefined} */
let loading;

export function loadSolution() {
  loading ??= get(import.meta.url.replace(/(\/static\/\w+\/).*/, "$1solution.json")).then(
    (solution) => ({ solution, solver: createSolver(solution) }),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
