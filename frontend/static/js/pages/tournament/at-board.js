/** What a tournament adds to the page of one of its games. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { setSentence, verbatim } from "../../ui/sentences.js";
import { isOverDays } from "../events/event.js";
import { createChoice } from "./decider.js";
import { readSchedule } from "./schedule.js";
import { describeNext, describeSeedsWin, describeWait, pairingStanding } from "./words.js";

/** @import {Table} from "../game/types" */
/** @import {LiveEvent} from "./types" */

/** @param {Table} table @param {LiveEvent} event */
export function mountTournamentGame(table, event) {
  const standing = make("p", { id: "standing", class: "offer", role: "status" });
  const wait = make("p", { class: "muted small", role: "timer" });
  const onward = make("a", { id: "onward", class: "button primary grow" });
  const choice = createChoice(event, (problem) => table.notify(problem));
  byId("result-reason").after(standing, wait, choice);
  byId("result-extra").append(onward);
  const way = make("a", { id: "to-chart", class: "button quiet", href: `/j/${event.code}` });
  byId("tools").append(way);

  function show() {
    if (!event.state) return;
    const { code, name, you } = event.state;
    const schedule = readSchedule(event.state, event.nameForMember);
    const pairing = schedule.rounds.flat().find(({ games }) => games?.includes(table.state.id));
    const isOwn = pairing?.members.includes(schedule.own);
    let text = pairing ? pairingStanding(schedule, pairing) : "";
    if (isOwn && pairing?.over)
      text = `${describeSeedsWin(pairing)} ${describeNext(schedule)[0]}`.trim();
    setSentence(standing, text);
    setText(wait, describeWait(event));
    wait.hidden = !wait.textContent;
    const game = you?.game === table.state.id ? null : you?.game;
    const back = fill(gettext("Back to %(name)s"), { name: verbatim(name) });
    way.hidden = table.isOver() || (table.isSeated() && !isOverDays(event.state));
    setText(way, back);
    onward.hidden = !choice.hidden;
    onward.setAttribute("href", game ? `/g/${game}` : `/j/${code}`);
    setText(onward, game ? gettext("Open your game") : back);
  }
  event.watch(show);
  table.watch(show);
  setInterval(show, 500);
}
