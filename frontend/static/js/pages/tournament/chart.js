/** A tournament's bracket or crosstable, kept current on whichever page shows it. */

import { announce, byId, setText } from "../../ui/dom.js";
import { plain, setSentence } from "../../ui/sentences.js";
import { createBracket } from "./bracket.js";
import { isOn } from "./card.js";
import { createCrosstable } from "./crosstable.js";
import { mountPairingDialog } from "./pairing-dialog.js";
import { readSchedule } from "./schedule.js";
import { describeWait, headline, marksOf } from "./words.js";

/** @import {Control, LiveEvent, Rules, Schedule} from "./types" */

/** @param {Schedule} schedule */
function showLegend(schedule) {
  const pairings = schedule.rounds.flat();
  const marks = pairings.map(marksOf).join("");
  byId("legend-live").hidden = !pairings.some((pairing) => isOn(schedule, pairing));
  byId("legend-host").hidden = !marks.includes("*");
  byId("legend-forfeit").hidden = !marks.includes("†");
}

/**
 * @param {LiveEvent} event @param {Rules} rules
 * @param {{control?: Control, isWall?: boolean}} options `control` is for a host
 */
export function mountChart(event, rules, { control, isWall = false } = {}) {
  const [element, title] = [byId("chart"), byId("round-title")];
  const draw =
    event.state?.format === "knock-out"
      ? createBracket(element, { turnsItself: isWall })
      : createCrosstable(element);
  const dialog = mountPairingDialog(rules, control, isWall);
  const showWait = () => setText(byId("round-clock"), describeWait(event));

  element.addEventListener("click", ({ target }) => {
    const pressed = /** @type {Element} */ (target).closest("[data-pairing]");
    if (pressed) dialog.open(pressed.getAttribute("data-pairing") ?? "");
  });
  byId("print").addEventListener("click", () => print());

  event.watch((state) => {
    const schedule = readSchedule(state, isWall ? event.nameOf : event.nameForMember);
    const isShown = schedule.current >= 0;
    const isTold = Boolean(title.textContent);
    const text = headline(schedule);
    if (isTold && plain(text) !== title.textContent) announce(text);
    setSentence(title, schedule.current < 0 && state.status !== "ended" ? "" : text);
    byId("tournament").hidden = !isShown;
    byId("print").hidden = !isShown;
    showWait();
    if (!isShown) return;
    draw(schedule);
    showLegend(schedule);
    dialog.show(schedule);
  });
  setInterval(showWait, 500);
}
