/** Today's board, and how the player stands with it, on the first page. */

import { createSmallBoard } from "../../board/small-board.js";
import { get } from "../../net/api.js";
import { byId, fill } from "../../ui/dom.js";
import { ownDay } from "../../ui/own-day.js";
import { loadProgress } from "./progress.js";

export async function showPreview() {
  const board = createSmallBoard(byId("daily-board"), { dots: 6 });
  // The game on this page may be making the visitor a player at this very moment.
  const [{ position }, { daily }] = await Promise.all([
    get(`/api/puzzles/daily?ask_first=true&date=${ownDay()}`),
    loadProgress({ mayJoin: false }),
  ]);
  /** @type {Move[]} */
  const moves = position.moves;
  board.show({ lines: moves.map(([a, b, colour]) => [a, b, Number(colour !== position.turn)]) });
  const days = daily.in_a_row;
  if (!days) return;
  const task = daily.solved
    ? gettext("Solved! A new one comes tomorrow.")
    : gettext("Find today’s winning line.");
  const run = gettext("Days in a row: %(days)s.");
  byId("daily-words").textContent = `${task} ${fill(run, { days })}`;
}
