/** What a player is told of what waits on them, and of what missing it costs. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeEnding } from "../../frontend/static/js/pages/game/endings.js";
import { opponentPart } from "../../frontend/static/js/pages/game/opponent.js";
import { describe } from "../../frontend/static/js/pages/turn-notice/news.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { calledOff, lostBy, tableWith } from "./support/states.js";

const told = (kind, more = {}) =>
  plain(describe({ kind, part: "game", others: [{ name: "Bo" }], ...more }).text);

test("the notice names a guest as one, and a match as a match", () => {
  const others = [{ name: "Bo", guest: true }];
  assert.equal(told("challenge", { others }), "Bo (guest) challenges you");
  assert.equal(told("lost", { part: "match" }), "You lost the match against Bo");
  assert.equal(told("expired", { others: [] }), "Nobody took up the invitation in time.");
});

test("a refused takeback does not hide that the asker's clock runs", () => {
  assert.match(told("takeback_refused", { your_turn: true }), /refused.* Your turn/);
  assert.doesNotMatch(told("takeback_refused"), /your turn/i);
});

test("the warning of a first move says how many games it would lose", () => {
  const terms = { first_move_forfeits: true };
  const warning = (number) =>
    opponentPart.advice(tableWith({ terms, first_move_ms: 9_000, match: { games: 4, number } }));
  assert.match(warning(2), /9 s, or you lose this game and all that remain\.$/);
  assert.match(warning(4), /9 s, or you lose this game\.$/);
});

test("an ending says what else it costs", () => {
  const reason = (changes) => describeEnding(tableWith(changes))[1];
  const match = { games: 4, number: 2, over: true, winner: 1 };
  assert.match(reason({ ...lostBy(0, "abandoned"), ended_by: 0, match }), /remaining games/);
  const waits = (...ending) => {
    const table = tableWith(calledOff(...ending));
    table.state.mode = "paired";
    return describeEnding(table)[1].includes("must wait");
  };
  assert.deepEqual(
    [waits("timeout", 0), waits("timeout", 1), waits("called_off", 0)],
    [true, false, false],
  );
});

test("Allow only allows, and Take back only asks", () => {
  const sent = [];
  const { allow, takeback } = opponentPart.actions(null, { command: (...it) => sent.push(it) });
  allow();
  takeback();
  assert.deepEqual(sent, [
    ["takeback", { allow: true }],
    ["takeback", { allow: false }],
  ]);
});

test("a round is called what its chart calls it", () => {
  assert.equal(told("round", { round: 3, rounds_left: 0 }), "The final: you play Bo");
  assert.equal(told("round", { round: 3, rounds_left: 3 }), "Round 3: you play Bo");
  assert.equal(told("round", { round: 3, rounds_left: null }), "Round 3: you play Bo");
});
