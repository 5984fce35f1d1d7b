/** At the start of a match's later game: how the one before it ended. */

import { fill } from "../../ui/dom.js";
import { describeEnding } from "./endings.js";
import { Table } from "./table.js";

/** @import {State} from "./types" */

/** @param {State} state @param {Table["rules"]} rules */
function describe(state, rules) {
  const ended = new Table({ state, rules });
  const winner = 1 - (state.result?.loser ?? 0);
  let text =
    winner === ended.mySeat()
      ? gettext("You won game %(number)s.")
      : gettext("%(name)s won game %(number)s.");
  if (state.result?.loser === null) text = gettext("Game %(number)s was a draw.");
  const values = { name: ended.nameOf(winner), number: state.match?.number ?? 1 };
  return `${fill(text, values)} ${describeEnding(ended)[1]}`;
}

/** @param {Table} table @param {State | null} lastGame from the server, for someone who was away */
export function recallLastGame(table, lastGame) {
  let shown = lastGame ?? table.state;
  table.watch(() => {
    const before = shown;
    shown = table.state;
    if (before.next !== shown.id || !before.match || before.match.over) return;
    queueMicrotask(() => table.notify(describe(before, table.rules)));
  });
}
