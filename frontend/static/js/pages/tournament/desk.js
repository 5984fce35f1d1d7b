/** What the host's screen adds for a tournament. */

import { byId } from "../../ui/dom.js";
import { isUnderWay } from "../events/event.js";
import { mountChart } from "./chart.js";
import { showSeeding } from "./rules.js";
import { mountSeeding } from "./seeding.js";

/** @import {Control, EventState, LiveEvent, Rules} from "./types" */

/** @param {EventState} state */
function isBetweenRounds({ status, rounds = [], round_count = 0 }) {
  const isRoundOver = rounds.at(-1)?.every(({ over }) => over);
  return status !== "ended" && Boolean(isRoundOver) && rounds.length < round_count;
}

/** @param {LiveEvent} event @param {Rules} rules @param {Control} control */
export function mountDesk(event, rules, control) {
  const [next, boards] = [byId("next-round"), byId("show-boards")];
  let wantsBoards = false;

  function show() {
    const state = /** @type {EventState} */ (event.state);
    next.hidden = !isBetweenRounds(state);
    boards.hidden = !isUnderWay(state);
    boards.setAttribute("aria-pressed", `${wantsBoards}`);
    byId("main").classList.toggle("shows-boards", isUnderWay(state) && wantsBoards);
    byId("rules").hidden = state.status !== "open";
    byId("to-results").hidden = state.status !== "ended";
    const mayPlay = state.status === "open" || (isUnderWay(state) && state.you?.member);
    document.getElementById("play-in-it")?.toggleAttribute("hidden", !mayPlay);
  }

  next.addEventListener("click", () =>
    control("next", { round: (event.state?.rounds?.length ?? 0) + 1 }),
  );
  boards.addEventListener("click", () => {
    wantsBoards = !wantsBoards;
    show();
  });
  event.watch(show);
  event.watch(showSeeding);
  mountSeeding(event, control);
  mountChart(event, rules, { control, isWall: true });
}
