/** A table catches up with its game, and follows a series. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeStatus } from "../../frontend/static/js/pages/game/words.js";
import { clock, spoken } from "./support/globals.js";
import { MemoryTransport, refusal, sitDown } from "./support/memory-transport.js";
import { CLOSING, lostBy, seat, state } from "./support/states.js";

const WON = "DE AB EF BC AD AC";

function timed(clock_ms) {
  const seats = [seat("Ada", { clock_ms }), seat("Bo", { clock_ms: 600_000 })];
  return state({ lines: "AB CD", seats, clock: { seconds: 600, increment: 0, running: true } });
}

test("a newer pong makes the table fetch what it missed", async () => {
  const games = new MemoryTransport(state({ lines: "AB" }));
  const { shown } = await sitDown(games);
  games.loses = ({ type }) => type === "state";
  games.change({ lines: "AB CD" });
  games.tell({ type: "pong", revision: 2 });
  await clock.tickAsync(0);
  assert.equal(shown(), "AB CD");
});

test("an older state, or another game's, changes nothing", async () => {
  const games = new MemoryTransport(state({ lines: "AB CD" }));
  const { shown } = await sitDown(games);
  games.tell(state({ lines: "AB" }));
  games.tell(state({ id: "two", lines: "AB CD EF" }));
  assert.equal(shown(), "AB CD");
});

test("a pong lowers a clock that a late state left high, and a late pong does not raise it", async () => {
  const games = new MemoryTransport(timed(660_000));
  const { table } = await sitDown(games);
  await clock.tickAsync(5_000);
  assert.deepEqual([table.timeLeft(0), table.timeLeft(1)], [655_000, 600_000]);
  games.tell({ type: "pong", revision: 2, clock_ms: [595_000, 600_000] });
  assert.equal(table.timeLeft(0), 595_000);
  games.tell({ type: "pong", revision: 2, clock_ms: [599_000, 600_000] });
  assert.equal(table.timeLeft(0), 595_000);
});

test("a clock ignores the device's date, and stops at nothing", async () => {
  const { table } = await sitDown(new MemoryTransport(timed(5_000)));
  clock.setSystemTime(Date.now() + 3 * 3_600_000);
  await clock.tickAsync(1_000);
  assert.equal(table.timeLeft(0), 4_000);
  await clock.tickAsync(10_000);
  assert.equal(table.timeLeft(0), 0);
});

test("the AI's line waits for a beat, unless the player is already moving on", async () => {
  const games = new MemoryTransport(state({ mode: "streak" }));
  const { session, draw, shown } = await sitDown(games);
  games.loses = ({ type }) => type === "move";
  await draw("AB");
  games.change({ lines: "AB CD" });
  await clock.tickAsync(400);
  assert.equal(shown(), "AB");
  await clock.tickAsync(20);
  assert.deepEqual(spoken, ["You joined A and B.", "The AI joined C and D.", "Your turn"]);

  await draw("EF");
  games.change({ lines: "AB CD EF AC" });
  session.revealNext(true);
  assert.equal(shown(), "AB CD EF AC");
});

test("a takeback rewinds the board and is spoken", async () => {
  const games = new MemoryTransport(state({ lines: "AB CD EF" }));
  const { shown } = await sitDown(games);
  games.change({ lines: "AB CD" });
  assert.deepEqual([shown(), spoken], ["AB CD", ["The last turn was taken back.", "Your turn"]]);
});

test("a pause is spoken, lets go of the dot and takes no move", async () => {
  const games = new MemoryTransport(state());
  const { table } = await sitDown(games);
  table.update({ held: 1 });
  games.change({ paused: true });
  assert.deepEqual([table.held, table.canMove()], [null, false]);
  assert.match(spoken.at(-1), /All games are paused/);
  games.change({ paused: false });
  assert.ok(table.canMove());
});

test("a won streak game stays for a moment before the next takes its place", async () => {
  const streak = { mode: "streak", streak: 1 };
  const games = new MemoryTransport(state(streak), state({ ...streak, id: "two" }));
  const { table, shown } = await sitDown(games);
  games.change({ lines: WON, next: "two" });
  await clock.tickAsync(2_700);
  assert.equal(describeStatus(table)[0], "You win!");
  await clock.tickAsync(100);
  assert.deepEqual([table.state.id, table.previousId, shown()], ["two", "one", ""]);
  assert.ok(spoken.includes("A new game begins."));
});

test("a table that slept through two wins wakes on the running game", async () => {
  const won = { mode: "streak", lines: WON, latest: "three" };
  const games = new MemoryTransport(
    state({ mode: "streak" }),
    state({ ...won, id: "two", next: "three" }),
    state({ mode: "streak", id: "three", streak: 2 }),
  );
  const { table } = await sitDown(games);
  games.loses = () => true;
  games.change({ lines: WON, next: "two", latest: "three" });
  games.listeners.onStale();
  await clock.tickAsync(3_000);
  assert.deepEqual([table.state.streak, table.canMove()], [2, true]);
});

for (const [who, changes, stays] of [
  ["a watcher", { your_seats: [] }, true],
  ["a player against the AI", { mode: "streak" }, true],
  ["a player for whom a person waits", {}, false],
]) {
  test(`${who} who steps through a game ${stays ? "stays" : "goes on"}`, async () => {
    const games = new MemoryTransport(
      state({ ...changes, lines: CLOSING }),
      state({ ...changes, id: "two" }),
    );
    const { table, session } = await sitDown(games);
    table.update({ replayAt: 4, hasReplayed: true });
    games.change({ next: "two" });
    await clock.tickAsync(10_000);
    assert.equal(describeStatus(table)[0] === "Line 4 of 5", stays);
    assert.equal(spoken.includes("The next game has begun."), stays);
    await session.followToLatest();
    assert.deepEqual([table.state.id, table.replayAt], ["two", null]);
  });
}

test("the next game is asked for again until the line is back", async () => {
  const games = new MemoryTransport(state({ lines: CLOSING }), state({ id: "two" }));
  const { table } = await sitDown(games);
  games.read = () => Promise.reject(refusal("offline"));
  games.change({ next: "two" });
  await clock.tickAsync(4_000);
  assert.equal(table.state.id, "one");
  delete games.read;
  await clock.tickAsync(1_500);
  assert.equal(table.state.id, "two");
});

test("a deleted game is gone, not offline", async () => {
  const games = new MemoryTransport(state());
  const { table } = await sitDown(games);
  games.games.clear();
  await games.listeners.onStale();
  assert.deepEqual([table.isGone, table.isOffline], [true, false]);
});

test("a seat that another tab has taken brings a new connection", async () => {
  const games = new MemoryTransport(state({ your_seats: [] }));
  const { table } = await sitDown(games);
  games.loses = () => true;
  games.change({ your_seats: [0] });
  await games.listeners.onStale();
  assert.deepEqual([table.canMove(), games.reopened], [true, 1]);
});

test("a command pressed twice is sent once, unless it was refused or is an undo", async () => {
  const games = new MemoryTransport(state({ lines: "AB CD" }));
  const { session } = await sitDown(games);
  const seatAi = () => session.command("seat_ai", { seat: 1 });
  seatAi();
  await clock.tickAsync(999);
  seatAi();
  assert.deepEqual(games.sent, [{ type: "seat_ai", seat: 1 }]);
  games.tell({ type: "error", code: "unavailable", message: "Busy.", about: "seat_ai" });
  seatAi();
  await clock.tickAsync(1_000);
  seatAi();
  assert.equal(games.sentOf("seat_ai").length, 3);
  session.undo();
  session.undo();
  assert.deepEqual(games.sentOf("undo"), Array(2).fill({ type: "undo", ply: 2 }));
});

test("a destroyed table closes its connection, and neither resends nor follows", async () => {
  const games = new MemoryTransport(state(), state({ id: "two" }));
  const { table, draw } = await sitDown(games);
  games.loses = ({ type }) => type === "move";
  await draw("AB");
  games.change({ ...lostBy(1, "resigned"), next: "two" });
  table.destroy();
  await clock.tickAsync(10_000);
  assert.deepEqual([games.listeners, games.sent.length, table.state.id], [null, 1, "one"]);
});
