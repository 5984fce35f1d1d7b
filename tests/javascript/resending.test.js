/** A line that a player has drawn reaches the game once, whatever the connection loses. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeStatus } from "../../frontend/static/js/pages/game/words.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { clock, spoken } from "./support/globals.js";
import { MemoryTransport, refusal, sitDown } from "./support/memory-transport.js";
import { state } from "./support/states.js";

const BLANK = state({ mode: "streak", id: "" });
const status = (table) => plain(describeStatus(table).join(" "));
const unsent = () => JSON.parse(localStorage.getItem("unsent") ?? "{}");

for (const lost of ["move", "state"]) {
  test(`a line shows at once, and is sent again while each ${lost} is lost`, async () => {
    const games = new MemoryTransport(state());
    const { table, draw, shown } = await sitDown(games);
    games.loses = ({ type }) => type === lost;
    await draw("AB");
    assert.equal(shown(), "AB");
    await clock.tickAsync(3_000);
    assert.equal(games.sentOf("move").length, 3);

    games.loses = () => false;
    await clock.tickAsync(10_000);
    assert.equal(games.sentOf("move").length, 4);
    assert.deepEqual([games.lines(), shown(), table.pending, unsent()], ["AB", "AB", null, {}]);
    games.change({ lines: "AB CD" });
    await draw("EF");
    assert.equal(games.lines(), "AB CD EF");
  });
}

test("a new connection gets the unsent line and the held dot at once", async () => {
  const games = new MemoryTransport(state({ mode: "local" }));
  const { table, draw } = await sitDown(games);
  games.loses = () => true;
  await draw("AB");
  table.update({ held: 4, pick: { seat: 1, dot: 2 } });
  games.sent.length = 0;
  games.listeners.onOpen();
  assert.deepEqual(games.sent, [
    { type: "pick", dot: 4 },
    { type: "move", ply: 0, line: [0, 1], colour: 0, revision: 0 },
  ]);
  assert.equal(table.pick, null);
});

test("a line drawn offline is kept, and sent after a reload", async () => {
  const games = new MemoryTransport(state());
  const first = await sitDown(games);
  games.loses = () => true;
  games.listeners.onOffline(true);
  await first.draw("AB");
  assert.match(status(first.table), /^Offline.*Your line is kept/);
  first.table.destroy();

  games.loses = () => false;
  await sitDown(games);
  assert.deepEqual([games.lines(), unsent()], ["AB", {}]);
});

test("a kept line is forgotten if the game has moved on by the reload", async () => {
  const games = new MemoryTransport(state());
  const first = await sitDown(games);
  games.loses = () => true;
  await first.draw("AB");
  first.table.destroy();
  games.change({ lines: "CD EF" }, "one");

  games.loses = () => false;
  const { shown } = await sitDown(games);
  await clock.tickAsync(5_000);
  assert.deepEqual([games.lines(), shown(), unsent()], ["CD EF", "CD EF", {}]);
  assert.equal(games.sentOf("move").length, 1);
});

test("a move resent after an undo elsewhere is not played again", async () => {
  const games = new MemoryTransport(state({ mode: "local" }));
  const { draw, shown } = await sitDown(games);
  games.loses = ({ type }) => type === "state";
  await draw("AB");
  games.change({ lines: "" });
  await clock.tickAsync(10_000);
  assert.deepEqual([games.lines(), shown(), games.sentOf("move").length], ["", "", 2]);
});

async function secondLineBeforeTheFirstIsAcknowledged(second) {
  const lines = "AB DE AF CD";
  const games = new MemoryTransport(state({ mode: "local", variant: "two-lines", lines }));
  const { table, draw, shown } = await sitDown(games);
  games.loses = ({ type }) => type === "state";
  await draw("AC");
  await draw(second);
  assert.deepEqual([shown(), table.canMove()], [`${lines} AC ${second}`, false]);
  games.loses = () => false;
  await clock.tickAsync(1_500);
  return { table, stored: games.lines().slice(lines.length + 1) };
}

test("a second line is sent once the first is acknowledged", async () => {
  assert.equal((await secondLineBeforeTheFirstIsAcknowledged("EF")).stored, "AC EF");
});

test("a second line that loses, and was not marked so in time, is asked about", async () => {
  const { table, stored } = await secondLineBeforeTheFirstIsAcknowledged("BC");
  assert.equal(stored, "AC");
  assert.match(status(table), /^Join B and C\? That line loses\./);
});

test("a move in another tab drops what was begun here, and says so", async () => {
  const games = new MemoryTransport(state());
  const { table, draw, shown } = await sitDown(games);
  games.loses = ({ type }) => type === "move";
  await draw("AB");
  games.change({ lines: "CD" });
  await clock.tickAsync(2_000);
  assert.deepEqual([shown(), games.sentOf("move").length], ["CD", 1]);
  assert.match(table.notice.text, /You have moved in another tab/);
});

test("a move is kept through a passing refusal, and dropped at a final one", async () => {
  const games = new MemoryTransport(state());
  const { table, draw, shown } = await sitDown(games);
  games.loses = ({ type }) => type === "move";
  await draw("AB");
  games.tell({ type: "error", code: "unavailable", message: "Busy.", about: "move" });
  assert.equal(shown(), "AB");
  games.tell({ type: "error", code: "banned", message: "No.", about: "move" });
  assert.deepEqual([shown(), table.notice.text, unsent()], ["", "No.", {}]);
});

test("a move refused for its seat gets one new connection, in case the cookie changed", async () => {
  const games = new MemoryTransport(state());
  const { draw, shown } = await sitDown(games);
  const notSeated = { type: "error", code: "not_seated", message: "No.", about: "move" };
  games.loses = ({ type }) => type === "move";
  await draw("AB");
  games.tell(notSeated);
  assert.deepEqual([games.reopened, shown()], [1, "AB"]);
  games.tell(notSeated);
  assert.deepEqual([games.reopened, shown()], [1, ""]);
});

test("the first line on a blank board makes the game, and is played in it", async () => {
  const games = new MemoryTransport(state({ mode: "streak" }));
  const { table, draw } = await sitDown(games, BLANK);
  await draw("AD");
  assert.deepEqual([table.state.id, games.lines()], ["one", "AD"]);
  assert.equal(spoken[0], "You joined A and D.");
});

test("a first line whose game was made unheard is sent after a reload", async () => {
  const games = new MemoryTransport(state({ mode: "streak" }));
  games.create = () => Promise.reject(refusal("offline"));
  const first = await sitDown(games, BLANK);
  await first.draw("AB");
  assert.match(status(first.table), /Your line is kept/);
  first.table.destroy();

  await sitDown(games);
  assert.deepEqual([games.lines(), unsent()], ["AB", {}]);
});

test("a tap on a blank board in a second tab shows the running streak and costs nothing", async () => {
  const games = new MemoryTransport(state({ mode: "streak", lines: "AB EF AC DE" }));
  const { table, session, shown } = await sitDown(games, BLANK);
  table.update({ held: 1 });
  session.sendPick(1);
  await clock.tickAsync(5_000 - 1);
  assert.deepEqual([shown(), table.held, games.sentOf("move")], ["AB EF AC DE", null, []]);
  assert.match(table.notice.text, /You have moved in another tab/);
});
