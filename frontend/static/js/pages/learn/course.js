/** The course's contents, from which a game of the finale starts. */

import { explain, post } from "../../net/api.js";
import { byId, setText } from "../../ui/dom.js";

const FINALE = { mode: "practice", variant: "classic", level: "hard", seat: 1 };
let isStarting = false;

byId("start").addEventListener("click", async () => {
  if (isStarting) return;
  isStarting = true;
  try {
    location.assign(`/g/${(await post("/api/games", FINALE)).id}`);
  } catch (error) {
    isStarting = false;
    setText(byId("problem"), explain(error));
  }
});

// Coming Back from a chapter or a game must show what was done there.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
