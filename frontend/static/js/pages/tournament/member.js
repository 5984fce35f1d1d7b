/** What a tournament adds to a member's page: the chart, their own game, and leaving. */

import { byId, setText } from "../../ui/dom.js";
import { followEvent, isOverDays, ownMember } from "../events/event.js";
import { onSubmit } from "../forms.js";
import { mountChart } from "./chart.js";
import { createChoice } from "./decider.js";
import { showSeeding } from "./rules.js";

/** @import {LiveEvent, Rules} from "./types" */

/** Takes whoever is not playing in a final back, once its class is doing something again.
 * @param {LiveEvent} event @param {string} code the class's
 */
function followClass(event, code) {
  let wasBusy = true;
  followEvent(code).watch(({ status, activity }) => {
    const isBusy = status === "running" || Boolean(activity);
    const isFree = event.state?.status === "ended" || !event.state?.you?.next;
    if (isBusy && !wasBusy && isFree) location.assign(`/j/${code}`);
    wasBusy = isBusy;
  });
}

/** @param {LiveEvent} event @param {Rules} rules @param {(route: string, body: object) => Promise<void>} send */
export function mountTournament(event, rules, send) {
  byId("detail").after(createChoice(event, (problem) => setText(byId("problem"), problem)));
  onSubmit(byId("leave-form"), () => send("withdraw", {}).then(() => scrollTo(0, 0)));
  event.watch(showSeeding);
  event.watch((state) => {
    const { status, you } = state;
    const me = ownMember(state);
    byId("main").classList.toggle("begun", status !== "open");
    byId("leave").hidden = !me || (status === "open" ? Boolean(me.withdrawn) : !you?.next);
    byId("own-game").hidden = !you?.game || !isOverDays(state);
    byId("own-game").setAttribute("href", `/g/${you?.game}`);
  });
  mountChart(event, rules);
  if (event.state?.lesson) followClass(event, event.state.lesson);
}
