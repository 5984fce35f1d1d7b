/** The course's contents, from which a game of the finale starts. */

import { explain } from "../../net/api.js";
import { byId, setText } from "../../ui/dom.js";
import { startPractice } from "./practice.js";
import { resendSaves } from "./saves.js";

const FINALE = { level: "hard", seat: 1 };
let isStarting = false;

byId("start").addEventListener("click", async () => {
  if (isStarting) return;
  isStarting = true;
  try {
    await startPractice(FINALE);
    // In a frame this page stays.
    isStarting = self === top;
  } catch (error) {
    isStarting = false;
    setText(byId("problem"), explain(error));
  }
});

resendSaves().then((stored) => stored.some(Boolean) && location.reload());

// Coming Back from a chapter or a game must show what was done there.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
