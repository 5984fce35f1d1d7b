/** What the page says while the AI waits for its search. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { gettingReadyPart } from "../../frontend/static/js/pages/game/getting-ready.js";
import { describeStatus } from "../../frontend/static/js/pages/game/words.js";
import { plain } from "../../frontend/static/js/ui/sentences.js";
import { clock } from "./support/globals.js";
import { tableWith } from "./support/states.js";

/** Each headline in turn, over five seconds in which the AI does not move. */
async function headlines(changes) {
  const table = tableWith({ mode: "practice", lines: "AB", ...changes });
  const shown = new Set();
  gettingReadyPart.mount(table);
  table.watch(() => shown.add(plain(describeStatus(table)[0])));
  await clock.tickAsync(5_000);
  return [...shown];
}

test("an AI that is late is getting ready", async () => {
  const [thinking, waiting] = ["The AI is thinking…", "The AI is getting ready…"];
  assert.deepEqual(await headlines({ variant: "big" }), [thinking, waiting]);
  assert.deepEqual(await headlines({ variant: "big", waited_ms: 3_000 }), [waiting]);
  assert.deepEqual(await headlines({ variant: "big", lines: "" }), ["Your turn"]);
});
