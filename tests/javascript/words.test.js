/** What the page says of a game to each person who sees it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { hintsPart } from "../../frontend/static/js/pages/game/aids.js";
import { describeChances } from "../../frontend/static/js/pages/game/chances.js";
import { describeFinale } from "../../frontend/static/js/pages/game/finale.js";
import { describePace } from "../../frontend/static/js/pages/game/time.js";
import { describeResigning } from "../../frontend/static/js/pages/game/tools.js";
import { describeStatus } from "../../frontend/static/js/pages/game/words.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { clock } from "./support/globals.js";
import { CLOSING, calledOff, lostBy, seat, tableWith } from "./support/states.js";

const status = (changes) => describeStatus(tableWith(changes)).map(plain);
const AS_BO = { your_seats: [1] };
const WATCHING = { your_seats: [] };

test("whose turn it is", () => {
  assert.equal(status({})[0], "Your turn");
  assert.equal(status(AS_BO)[0], "Ada to move");
  assert.deepEqual(status(WATCHING), ["Ada to move", "You are watching this game."]);
  assert.equal(status({ mode: "practice", lines: "AB" })[0], "The AI is thinking…");
  const twoLines = { ...AS_BO, variant: "two-lines" };
  assert.equal(status({ ...twoLines, lines: "AB CD" })[0], "Your turn: line 1 of 2");
  assert.equal(status({ ...twoLines, lines: "AB CD EF" })[0], "Your turn: line 2 of 2");
});

test("players with one name are told apart by colour", () => {
  const twins = { ...WATCHING, seats: [seat("Kim"), seat("kim")] };
  assert.equal(status(twins)[0], "Kim (Orange) to move");
  assert.equal(status({ ...twins, ...lostBy(1, "resigned") })[1], "kim (Blue) resigned.");
});

test("how a game ended", () => {
  const nobody = "It counts for nobody.";
  for (const [changes, headline, reason] of [
    [{ lines: CLOSING }, "You lose", "You closed the triangle A–B–C."],
    [{ lines: CLOSING, ...AS_BO }, "You win!", "Ada closed the triangle A–B–C."],
    [{ lines: CLOSING, ...WATCHING }, "Bo wins", "Ada closed the triangle A–B–C."],
    [lostBy(0, "timeout"), "You lose", "You ran out of time."],
    [lostBy(1, "abandoned"), "You win!", "Bo left the game."],
    [calledOff("called_off", 0), "Game called off", `You called it off. ${nobody}`],
    [calledOff("called_off", 1), "Game called off", `Bo called it off. ${nobody}`],
  ])
    assert.deepEqual(status(changes), [headline, reason]);
});

test("a match names its winner", () => {
  const ended = (winner) => ({
    ...lostBy(0, "resigned"),
    match: { games: 2, number: 2, over: true, winner },
  });
  assert.equal(status(ended(1))[0], "Bo wins the match");
  assert.equal(status({ ...ended(1), ...AS_BO })[0], "You win the match!");
  assert.equal(status(ended(null))[0], "The match is drawn");
});

test("on one device, people keep their colours from game to game", () => {
  const rematch = { mode: "local", score: [1, 0] };
  assert.equal(status(rematch)[0], "Blue to move");
  const table = tableWith({ ...rematch, lines: "AB" });
  assert.equal(table.penOf(0), 1);
  assert.equal(describeResigning(table), "Orange resigns, and loses the game.");
});

test("an invitation says how long one may think", () => {
  const minute = describePace({ seconds: 60, increment: 0 });
  assert.equal(minute, "You each have 1 minute for the whole game.");
  assert.equal(
    describePace({ days: 3 }),
    "You have 3 days for each turn, and may leave in between.",
  );
});

test("a notice goes after 5 s, unless it has a link", async () => {
  const table = tableWith();
  table.notify("A and B are joined already.");
  await clock.tickAsync(5_000);
  assert.equal(table.notice, null);
  table.notify("Finish that game first.", "/g/two");
  await clock.tickAsync(60_000);
  assert.equal(table.notice.url, "/g/two");
});

async function hinted(changes, hint) {
  const table = tableWith({ mode: "practice", ...changes });
  const answer = { ply: table.state.moves.length, line: [0, 2], colour: 0, outcome: null, ...hint };
  await hintsPart.actions(table, { revealNext() {}, hint: async () => answer }).hint();
  await clock.tickAsync(0);
  return [table.notice && plain(table.notice.text), table.hint];
}

test("a hint names its line, its colour where they are shared, and no losing or late line", async () => {
  assert.deepEqual(await hinted({}, { outcome: "win" }), [
    "Join A and C: it wins with best play.",
    [0, 2],
  ]);
  const [shared] = await hinted({ variant: "shared-colours" }, { colour: 2 });
  assert.equal(shared, "Try joining A and C in Green.");
  assert.deepEqual(await hinted({ lines: "AB DE BC EF" }), [
    "Every line loses now. Try Undo.",
    null,
  ]);
  assert.deepEqual(await hinted({ lines: "AB DE" }, { ply: 0 }), [null, null]);
});

test("whether the AI gave a chance", () => {
  const none = { offered: 0, missed: [], safe_left: 0 };
  assert.equal(describeChances(none, { reason: "closed" }), "The AI gave you no chance.");
  assert.equal(
    describeChances(none, { reason: "resigned" }),
    "The AI had given you no chance yet.",
  );
  assert.match(describeChances({ ...none, safe_left: 8 }, null), /you still had 8 safe lines/);
});

test("what a win did for the finale", () => {
  const finale = (wins, counts) => describeFinale({ wins, needed: 3, counts });
  assert.match(finale(1, false), /this win does not count/);
  assert.match(finale(2, true), /you have won 2 of 3/);
  assert.match(finale(3, true), /Unbeatable!/);
});
