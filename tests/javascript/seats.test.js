/** What the seats and the board show. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardView } from "../../frontend/static/js/pages/game/board-view.js";
import { seatDetails } from "../../frontend/static/js/pages/game/seat-details.js";
import { readClock } from "../../frontend/static/js/pages/game/time.js";
import { clock } from "./support/globals.js";
import { names } from "./support/memory-transport.js";
import { CLOSING, seat, tableWith } from "./support/states.js";

const BO_AWAY = { seats: [{ online: true }, { online: false }] };

test("a seat's figures come before its words, and its score stands apart", () => {
  const table = tableWith({ variant: "big", lines: "AB", score: [0, 1] });
  table.update({ ratings: { seats: [{ rating: 1600 }, { rating: 1400 }] } });
  assert.deepEqual(seatDetails(table, 0), {
    facts: ["152 safe", "1600", "you"],
    score: "0 wins",
    attendance: "",
  });
  table.update({ presence: BO_AWAY });
  assert.deepEqual(seatDetails(table, 1), {
    facts: ["away", "1400", "152 safe"],
    score: "1 win",
    attendance: "away",
  });
});

test("a player who has gone on to the next game is not away", () => {
  const table = tableWith({ lines: CLOSING, next: "two" });
  table.update({ presence: BO_AWAY });
  assert.deepEqual(seatDetails(table, 1).facts, ["2nd to move"]);
});

function timed(clock_ms, days = null) {
  const seats = ["Ada", "Bo"].map((name) => seat(name, { clock_ms }));
  return tableWith({ lines: "AB CD", seats, clock: { days, running: true } });
}

test("a running clock turns low, with tenths, for its last ten seconds", async () => {
  const table = timed(11_000);
  assert.deepEqual(readClock(table, 0), { face: "0:11", isLow: false });
  await clock.tickAsync(6_500);
  assert.deepEqual(readClock(table, 0), { face: "4.5", isLow: true });
  await clock.tickAsync(6_500);
  assert.deepEqual([readClock(table, 0).face, readClock(table, 1).face], ["0.0", "0:11"]);
});

test("a slow game's clock shows days", async () => {
  const table = timed(3 * 86_400_000, 3);
  await clock.tickAsync(1);
  assert.deepEqual([readClock(table, 0).face, readClock(table, 1).face], ["2 d 23 h", "3 days"]);
});

test("a player's own lines are orange, and all that others drew since then glow", () => {
  const seats = ["AI", "Ada", "AI"].map((name) => seat(name));
  const three = { mode: "practice", variant: "three-players", seats, score: [0, 0, 0] };
  const view = boardView(tableWith({ ...three, your_seats: [1], lines: "AB CD EF GH" }));
  assert.deepEqual(
    view.lines.map(([, , pen]) => pen),
    [2, 0, 1, 2],
  );
  assert.deepEqual([names(view.latest), view.active], ["EF GH", true]);
});

test("a dot that an absent player held is not shown", () => {
  const table = tableWith({ lines: "AB" });
  table.update({ pick: { seat: 1, dot: 3 } });
  assert.deepEqual(boardView(table).heldElsewhere, { dot: 3, pen: 1 });
  table.update({ presence: BO_AWAY });
  assert.equal(boardView(table).heldElsewhere, null);
});
