import assert from "node:assert/strict";
import { test } from "node:test";
import { asPoints } from "../../frontend/static/js/pages/events/figures.js";
import { bracketSheets, readSchedule } from "../../frontend/static/js/pages/tournament/schedule.js";
import {
  describeNext,
  describeSeedsWin,
  headline,
  pairingStanding,
} from "../../frontend/static/js/pages/tournament/words.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";

const NAMES = ["", "Ada", "Bo", "Cy", "Di"];

/** A knock-out of four, in which Ada has beaten Di, as Ada sees it. */
function cup({ second = {}, me = {}, ...changes } = {}) {
  const state = {
    format: "knock-out",
    status: "running",
    round_count: 2,
    members: [1, 2, 3, 4].map((id) => ({ id, name: NAMES[id], ...(id === 1 && me) })),
    rounds: [
      [
        { id: 1, slot: 0, members: [1, 4], over: true, winner: 1, points: [1.5, 0.5] },
        { id: 2, slot: 1, members: [2, 3], over: false, winner: null, points: [0, 0], ...second },
      ],
    ],
    upcoming: [[{ slot: 0, members: [1, null] }]],
    you: { member: 1, next: { round: 2, opponent: null, bye: false } },
    ...changes,
  };
  return readSchedule(state, ({ name }) => name);
}

test("the sheets of a bracket hold every slot once, and none more than 16 players", () => {
  for (let count = 1; count <= 7; count++) {
    const columns = bracketSheets(count).flat();
    const keys = columns.flatMap(({ round, slots }) => slots.map((slot) => `${round}.${slot}`));
    const wanted = Array.from({ length: count }, (_, round) =>
      Array.from({ length: 2 ** (count - 1 - round) }, (_, slot) => `${round}.${slot}`),
    );
    assert.deepEqual(keys.sort(), wanted.flat().sort());
    assert.ok(columns.every(({ slots }) => slots.length <= 8));
  }
});

test("a player is always told whom they play next, or why nobody", () => {
  const next = (changes) => ({ member: 1, next: { round: 2, bye: false, ...changes } });
  const cases = [
    [{}, "Next you play Bo or Cy"],
    [{ you: next({ opponent: 3 }) }, "Next you play Cy"],
    [{ you: next({ bye: true }) }, "You sit this round out"],
    [{ you: { ...next({ round: 1, opponent: 3 }), member: 2 } }, "You are playing Cy"],
    [{ you: { member: 1, next: null } }, "You have played all your games"],
    [{ me: { out: true } }, "You are out"],
    [{ me: { withdrawn: true } }, "You have withdrawn"],
    [{ you: { member: null } }, "You are watching"],
    [{ status: "ended", winners: [1] }, "You won!"],
  ];
  for (const [changes, text] of cases) assert.equal(plain(describeNext(cup(changes))[0]), text);
});

test("a drawn deciding game says why someone has won", () => {
  const level = { winner: 3, points: [2.5, 2.5] };
  assert.equal(describeSeedsWin(level), "On a draw, the higher seed goes through.");
  for (const other of [
    { winner: null },
    { points: [2, 3] },
    { corrected: true },
    { forfeited: [2] },
  ])
    assert.equal(describeSeedsWin({ ...level, ...other }), "");
});

test("a pairing says how it stands, and what the host did to it", () => {
  const over = { over: true, winner: 3 };
  const cases = [
    [{ points: [0, 1] }, "Cy leads by 1 to 0."],
    [{ points: [1, 1] }, "It is level so far, so they play on."],
    [{ points: [2, 2], choosing: { member: 2 } }, "One game decides, and Bo chooses who starts."],
    [{ ...over, points: [0, 2], forfeited: [2] }, "Cy won by 2 to 0. Bo forfeited."],
    [
      { ...over, points: [1, 1], corrected: true },
      "Cy goes through. The host entered this result.",
    ],
    [{ over: true }, "It has no result."],
  ];
  for (const [second, text] of cases) {
    const schedule = cup({ second });
    assert.equal(plain(pairingStanding(schedule, schedule.byKey.get("0.1"))), text);
  }
});

test("a knock-out that was cut short keeps its shape, and has no winner", () => {
  const schedule = cup({ status: "ended", upcoming: [], winners: [] });
  assert.deepEqual(schedule.byKey.get("1.0").members, [null, null]);
  assert.equal(headline(schedule), "That’s the end");
});

test("points are written in halves and quarters", () => {
  assert.deepEqual([0, 0.5, 2, 2.5, 6.25, 0.75].map(asPoints), ["0", "½", "2", "2½", "6¼", "¾"]);
});
