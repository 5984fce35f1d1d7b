/** One event as a page knows it: kept current, and changed through the API. */

import { explain, get, post, Refusal } from "../../net/api.js";
import { followTopics } from "../../net/live.js";
import { fill, setText, shownName } from "../../ui/dom.js";

/** @import {EventState, Member} from "./types" */

const TRY_AGAIN_MS = 2_000;

/** @param {unknown} error */
const isOutage = (error) =>
  error instanceof Refusal && ["offline", "unavailable"].includes(error.code);

/** @param {string} code @param {EventState} [first] the state that the page came with */
export function followEvent(code, first) {
  /** @type {((state: EventState) => void)[]} */
  const views = [];
  const event = {
    code,
    state: first,
    stateAt: performance.now(),
    isOffline: false,
    onGone() {
      if (!document.body.dataset.handedOn) location.reload();
    },

    /** Draws `view` now and after every change. @param {(state: EventState) => void} view */
    watch(view) {
      views.push(view);
      if (event.state) view(event.state);
    },

    /** @param {string} route @param {object} body */
    async send(route, body) {
      accept(await post(`/api/events/${code}/${route}`, body));
    },

    /** Shows why a request failed. If the server was away, that is taken back once it answers.
     * @param {HTMLElement} element @param {unknown} error
     */
    showProblem(element, error) {
      const text = explain(error);
      setText(element, text);
      const tryAgain = async () => {
        if (element.textContent !== text) return;
        const failure = await get(`/api/events/${code}`).then(accept, (each) => each);
        if (isOutage(failure)) setTimeout(tryAgain, TRY_AGAIN_MS);
        else if (element.textContent === text) setText(element, "");
      };
      if (isOutage(error)) setTimeout(tryAgain, TRY_AGAIN_MS);
    },

    /** What a list calls a member. @param {Member} member */
    nameOf({ name, number }) {
      if (!event.state?.hides_names) return shownName(name);
      return fill(gettext("Player %(n)s"), { n: number });
    },

    /** The same on a member's own device, which keeps their name. @param {Member} member */
    nameForMember: (member) =>
      member.id === event.state?.you?.member ? shownName(member.name) : event.nameOf(member),
  };

  /** An answer can overtake a message that left before it. @param {EventState} state */
  function accept(state) {
    // A host's page holds the private link, so it goes when the controls do.
    if (first?.you?.host && !state.you?.host) return event.onGone();
    if ((state.revision ?? Infinity) < (event.state?.revision ?? 0)) return;
    Object.assign(event, { state, stateAt: performance.now() });
    for (const view of views) view(state);
  }

  followTopics([`event:${code}`], {
    onState: (_, state) => accept(state),
    onError: (error) => error.code === "not_found" && event.onGone(),
    onOffline(isOffline) {
      event.isOffline = isOffline;
      // A restored backup has lower revisions, and a restore is an outage.
      if (event.state?.revision) event.state.revision = 0;
      if (event.state) for (const view of views) view(event.state);
    },
  });
  return event;
}

/** @param {EventState} state */
export const ownMember = (state) => state.members?.find(({ id }) => id === state.you?.member);

/** With a clock of days nobody waits at a screen, so no page opens a game by itself.
 * @param {EventState} state
 */
export const isOverDays = ({ clock }) => Boolean(clock?.days);

/** @param {EventState | undefined} state */
export const isUnderWay = (state) => state?.status === "running" || state?.status === "paused";
