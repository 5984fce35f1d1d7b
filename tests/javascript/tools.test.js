/** The buttons under the board, and the advice that goes with them between two people. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { hintsPart } from "../../frontend/static/js/pages/game/aids.js";
import { opponentPart } from "../../frontend/static/js/pages/game/opponent.js";
import { offeredTools } from "../../frontend/static/js/pages/game/tools.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { clock } from "./support/globals.js";
import { CLOSING, tableWith } from "./support/states.js";

/** In alphabetical order. One that is shown but cannot be used is in brackets. */
function tools(table) {
  const { presence, hints } = table.state.terms;
  const parts = presence ? [opponentPart] : hints ? [hintsPart] : [];
  return Object.entries(offeredTools(table, parts))
    .filter(([, isUsable]) => isUsable !== undefined)
    .sort()
    .map(([name, isUsable]) => (isUsable ? name : `(${name})`))
    .join(" ");
}

const advice = (table) => plain(opponentPart.advice(table));

function withBoAway(changes) {
  const table = tableWith({ lines: "AB CD", ...changes });
  const seats = [null, 60_000].map((claim_in_ms) => ({ online: !claim_in_ms, claim_in_ms }));
  table.update({ presence: { seats, watching: 0 }, presenceAt: performance.now() });
  return table;
}

test("each kind of game has its own", () => {
  for (const [changes, expected] of [
    [{ mode: "streak" }, "help lesson"],
    [{ mode: "streak", lines: "AB CD" }, "help resign"],
    [{ mode: "practice" }, "hint resign (undo)"],
    [{ mode: "practice", lines: "AB" }, "(hint) resign undo"],
    [{ mode: "local", variant: "big" }, "resign safe (undo)"],
    [{ lines: "AB CD" }, "resign say takeback"],
    [{ lines: "AB", takeback: [0] }, "abort say withdraw"],
    [{ lines: "AB CD", takeback: [1] }, "allow refuse"],
    [{ your_seats: [] }, ""],
    [{ lines: CLOSING }, "back first (forward) (last) result"],
  ])
    assert.equal(tools(tableWith(changes)), expected);
});

test("until everyone has moved, either player may call the game off", () => {
  const table = tableWith({ lines: "AB", clock: { seconds: 60, increment: 0, running: false } });
  assert.equal(tools(table), "abort say takeback");
  assert.match(advice(table), /^The clocks start once everyone has moved/);
  assert.equal(tools(tableWith({ lines: "AB", your_seats: [1] })), "abort say (takeback)");
});

test("a match's later game counts down to the first move, and cannot be called off", async () => {
  const later = { first_move_ms: 60_000, terms: { call_off: false, first_move_forfeits: true } };
  const [toMove, waiting] = [[0], [1]].map((your_seats) => tableWith({ ...later, your_seats }));
  await clock.tickAsync(15_000);
  assert.equal(advice(toMove), "Join two dots within 45 s, or you lose this game.");
  assert.equal(advice(waiting), "Ada has 45 s left for a first move.");
  assert.equal(tools(toMove), "resign say (takeback)");
});

test("an absence counts down to a claim", async () => {
  const table = withBoAway();
  await clock.tickAsync(59_000);
  assert.match(advice(table), /^Bo is away\. .* in 1 s\.$/);
  assert.equal(tools(table), "resign say takeback");
  await clock.tickAsync(1_000);
  assert.equal(tools(table), "claim say");
  table.update({ isOffline: true });
  assert.equal(tools(table), "resign say takeback");
});

test("a slow game has no claim, and its page can be closed", async () => {
  const slow = { clock: { days: 3, running: true }, terms: { claims: false }, lines: "AB CD EF" };
  const table = withBoAway(slow);
  await clock.tickAsync(120_000);
  assert.equal(tools(table), "resign say takeback");
  assert.match(advice(table), /^You can close this page/);
});
