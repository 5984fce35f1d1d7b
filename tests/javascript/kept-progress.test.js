import assert from "node:assert/strict";
import { test } from "node:test";
import { keptProgress } from "../../frontend/static/js/pages/learn/kept-progress.js";
import { remember } from "../../frontend/static/js/ui/settings.js";

const MONDAY = { date: "2027-01-04", trail: "x", solved: true, in_a_row: 3, best: 4, days: 9 };

const daily = (date, more) => ({
  kind: "daily",
  body: { date, played_on: date, trail: "", solution: "won", ...more },
});
const run = (number, more) => ({ kind: "run", body: { grade: "easy", number, ...more } });

function figures(saves, date) {
  remember("progress", { daily: MONDAY });
  const { solved, in_a_row, best, days } = keptProgress(saves, date).daily;
  return [solved, in_a_row, best, days];
}

test("a run of days lapses only once a whole day is missed", () => {
  assert.deepEqual(figures([], "2027-01-04"), [true, 3, 4, 9]);
  assert.deepEqual(figures([], "2027-01-05"), [false, 3, 4, 9]);
  assert.deepEqual(figures([], "2027-01-06"), [false, 0, 4, 9]);
});

test("unsent days add to it once each, and a day that the server has adds nothing", () => {
  const saves = ["04", "05", "05", "06"].map((day) => daily(`2027-01-${day}`));
  assert.deepEqual(figures(saves, "2027-01-06"), [true, 5, 5, 11]);
  assert.deepEqual(figures([daily("2027-01-07")], "2027-01-07"), [true, 1, 4, 10]);
});

test("a day from the archive is solved, and leaves the run alone", () => {
  const saves = [daily("2027-01-01", { played_on: "2027-01-05" })];
  assert.equal(figures(saves, "2027-01-01")[0], true);
  assert.deepEqual(figures(saves, "2027-01-05").slice(0, 2), [false, 3]);
});

test("the run of puzzles counts solutions once, and keeps the slips of the next", () => {
  const saves = [
    run(1, { trail: "", solution: "won" }),
    run(1, { trail: "", solution: "won" }),
    run(2, { trail: "x", solution: "won" }),
    run(3, { solution: "" }),
    run(4, { trail: "h", skip: false }),
  ];
  const progress = keptProgress(saves, "2027-01-05");
  assert.deepEqual(progress.run, { easy: 4, medium: 1, hard: 1, solved: 2, clean: 1 });
  assert.equal(progress.run_trails.easy, "h");
});
