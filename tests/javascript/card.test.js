/** What the result card offers. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cardButtons,
  describeNextGame,
  describeOffer,
} from "../../frontend/static/js/pages/game/card-offers.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { CLOSING, calledOff, tableWith } from "./support/states.js";

const ended = (changes) => tableWith({ lines: CLOSING, ...changes });
const WATCHING = { your_seats: [] };

test("its buttons", () => {
  for (const [changes, expected] of [
    [{}, "rematch review result-say"],
    [{ rematch: [1] }, "rematch decline review result-say"],
    [WATCHING, "review new-game"],
    [{ next: "two", latest: "three" }, "follow-latest follow review"],
    [{ mode: "streak" }, "again review"],
    [{ mode: "practice" }, "again rematch take-back review"],
    // Taking back a win would only strike it from the record.
    [{ mode: "practice", your_seats: [1] }, "again rematch review"],
    [{ lines: "AB", ...calledOff("called_off", 1) }, "rematch result-say"],
  ]) {
    const shown = Object.entries(cardButtons(ended(changes))).filter(([, isShown]) => isShown);
    assert.equal(shown.map(([id]) => id).join(" "), expected);
  }
});

test("everyone sees a rematch offered, withdrawn and declined", () => {
  const closed = (seat, by) => ({ declined: [{ kind: "rematch", seat, by }] });
  for (const [changes, toAda, toWatchers] of [
    [{ rematch: [1] }, "Bo wants a rematch.", "Bo wants a rematch."],
    [{ rematch: [0] }, "You offered a rematch.", "Ada wants a rematch."],
    [closed(1, 0), "", "Ada said no to a rematch."],
    [closed(0, 0), "", "Ada withdrew the offer."],
    [closed(1, 1), "Bo withdrew the offer.", "Bo withdrew the offer."],
  ]) {
    assert.equal(plain(describeOffer(ended(changes))), toAda);
    assert.equal(plain(describeOffer(ended({ ...changes, ...WATCHING }))), toWatchers);
  }
});

test("on one device, the other colour starts each rematch", () => {
  const next = (score) => describeNextGame(ended({ mode: "local", score }));
  assert.equal(next([0, 1]), "In a rematch, Blue starts.");
  assert.equal(next([2, 0]), "In a rematch, Orange starts.");
});
