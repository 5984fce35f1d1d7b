/** The AI answers within a second, unless it is waiting for its search or for a board's table. */

/** @import {Part, Table} from "./types" */

const LATE_MS = 2_000;

/** How long until the AI's move is late; null if none is owed. @param {Table} table */
function lateIn({ state, stateAt }) {
  if (state.turn === null || state.seats[state.turn].kind !== "ai") return null;
  return LATE_MS - state.waited_ms - (performance.now() - stateAt);
}

/** @param {Table} table */
export const isAiGettingReady = (table) => (lateIn(table) ?? 1) <= 0;

/** @type {Part} */
export const gettingReadyPart = {
  mount(table) {
    let timer = 0;
    table.watch(() => {
      clearTimeout(timer);
      const wait = lateIn(table) ?? 0;
      if (wait > 0) timer = table.after(wait, () => table.update({}));
    });
  },
  advice(table) {
    if (!isAiGettingReady(table)) return "";
    return table.rules.hasExactAnalysis
      ? gettext("This board is being solved for the first time. No clock is running.")
      : gettext("This can take a minute. No clock is running.");
  },
};
