/** The game page on the other small boards: draws, other shapes, the other goal and one pen. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allLines,
  along,
  cornersOf,
  layOut,
  sidesOf,
} from "../../frontend/static/js/board/geometry.js";
import { clearSpot } from "../../frontend/static/js/board/labels.js";
import { Refusal } from "../../frontend/static/js/net/api.js";
import { hintsPart } from "../../frontend/static/js/pages/game/aids.js";
import { withWords } from "../../frontend/static/js/pages/game/board-words.js";
import { cardButtons } from "../../frontend/static/js/pages/game/card-offers.js";
import { recallLastGame } from "../../frontend/static/js/pages/game/last-game.js";
import { seatDetails } from "../../frontend/static/js/pages/game/seat-details.js";
import { describeMove, describeStatus } from "../../frontend/static/js/pages/game/words.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { clock } from "./support/globals.js";
import { CLOSING, line, lostBy, position, RULES, state, tableWith } from "./support/states.js";

const RULE = "The board’s own rule.";
const on = (board, changes) =>
  tableWith(changes, { rules: withWords({ ...RULES.classic, rule: RULE, ...board }) });
const status = (board, changes) => describeStatus(on(board, changes)).map(plain);
const closed = (loser, dots) => ({
  lines: CLOSING,
  result: { loser, reason: "closed", dots: line(dots) },
});
const MAKE = { goal: "make" };
const ONE_PEN = { sharesColours: true, colours: 1 };
const DRAWN = { ...lostBy(null, "full"), lines: "AB CD", draws: 1 };

test("an ending names the shape, and whoever completed it", () => {
  for (const [board, changes, ...expected] of [
    [MAKE, closed(1, "ABC"), "You win!", "You closed the triangle A–B–C."],
    [MAKE, { ...closed(1, "ABC"), your_seats: [1] }, "You lose", "Ada closed the triangle A–B–C."],
    [{ shape: "square" }, closed(0, "ACBD"), "You lose", "You closed the square A–C–B–D."],
    [{ shape: "path" }, closed(0, "CABD"), "You lose", "You completed the path C–A–B–D."],
    [{ shape: "star" }, closed(0, "CABD"), "You lose", "You completed a star from C."],
    [{ shape: "four" }, closed(0, "ABCD"), "You lose", "You fully joined A–B–C–D."],
    [{}, DRAWN, "It’s a draw", "The board is full, and nobody completed the shape."],
  ])
    assert.deepEqual(status(board, changes), expected);
});

test("a line that completes the shape is no warning where that wins", () => {
  const cornered = { lines: "AB DE", poison: [allLines(6).slice(2), []] };
  assert.equal(status({}, cornered)[1], "You have no safe line left. Any line loses.");
  assert.equal(status(MAKE, cornered)[1], RULE);
  const table = on(MAKE, { lines: "AB DE BC EF" });
  table.update({ proposal: [0, 2, 0] });
  assert.equal(describeStatus(table)[1], "Confirm it, or choose another line.");
});

test("with one pen, no colour is named or chosen", () => {
  const table = on(ONE_PEN, {});
  assert.equal(plain(describeMove(table, [0, 1, 0], 1)), "Bo joined A and B.");
  assert.equal(table.choosesColour(), false);
  assert.equal(status(ONE_PEN, { mode: "local", poison: [[]] })[0], "Player 1 to move");
});

test("a draw is half a point, and people at one device keep their colours after it", () => {
  const table = on({}, { score: [1, 0], draws: 1 });
  assert.deepEqual(
    [0, 1].map((seat) => plain(seatDetails(table, seat).score)),
    ["Score 1½", "Score ½"],
  );
  assert.equal(on({}, { mode: "local", ...DRAWN }).penOf(0), 0);
  assert.equal(on({}, { mode: "local", draws: 1 }).penOf(0), 1);
});

test("a draw can be taken back in practice, and a win cannot", () => {
  const offered = (board, ending) =>
    cardButtons(on(board, { mode: "practice", ...ending }))["take-back"];
  assert.deepEqual([offered({}, DRAWN), offered(MAKE, closed(1, "ABC"))], [true, false]);
});

test("a match's next game begins by recalling the draw", async () => {
  const match = { games: 2, number: 1, over: false, winner: null };
  const table = on({}, { id: "two" });
  recallLastGame(table, state({ ...DRAWN, match, next: "two" }));
  await clock.tickAsync(0);
  assert.match(table.notice.text, /^Game 1 was a draw\. The board is full/);
});

test("a hint waits for its board to be solved, and never passes a guess for a verdict", async () => {
  const answers = [null, null, "draw"];
  async function hint() {
    const outcome = answers.shift();
    if (answers.length) throw new Refusal({ code: "working_out", message: "Wait." });
    return { ply: 0, line: [0, 2], colour: 0, outcome: outcome ?? null };
  }
  const table = on({}, { mode: "practice" });
  const ask = hintsPart.actions(table, { revealNext() {}, hint }).hint;
  await ask();
  assert.equal(table.notice.text, "Wait.");
  await clock.tickAsync(2_000);
  assert.equal(plain(table.notice.text), "Join A and C: it draws with best play.");
  await ask();
  assert.match(table.notice.text, /^This position is not solved\./);
  answers.push("loss");
  table.rules.hasExactAnalysis = false;
  await ask();
  assert.equal(plain(table.notice.text), "No line wins against best play. Try joining A and C.");
});

test("only a shape's own sides are shown, and only a loop is filled", () => {
  const view = { lines: position("AB AC BC AD CD").moves, losing: line("ABCD") };
  const path = ["AB", "BC", "CD"].map(line);
  assert.deepEqual(sidesOf({ ...view, shape: path }), path);
  assert.deepEqual(sidesOf({ ...view, losing: [], shape: path }), []);
  assert.equal(cornersOf(layOut(6), view.losing, path), "");
  assert.equal(cornersOf(layOut(6), view.losing, [...path, line("AD")]).split(" ").length, 4);
});

test("no label covers another on any small board", () => {
  for (const dots of [4, 5, 6, 7, 8]) {
    const spots = allLines(dots).map((each) => along(layOut(dots), each, clearSpot(dots, each)));
    for (const [index, one] of spots.entries()) {
      for (const other of spots.slice(0, index))
        assert.ok(Math.abs(one.x - other.x) > 8.5 || Math.abs(one.y - other.y) > 5, `${dots} dots`);
    }
  }
});
