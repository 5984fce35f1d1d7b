/** Takes a member to their next game, and wherever the teacher sends the class. */

import { pupil, recall, remember } from "../../ui/settings.js";
import { isOverDays } from "./event.js";

/** @import {EventState, LiveEvent} from "./types" */

/** @type {Record<string, string>} */
const ACTIVITIES = {
  lesson: "/learn/lesson",
  puzzle: "/learn/daily",
  "five-dots": "/learn/no-draw#five-dots",
};
const COOKIE_SECONDS = 3 * 3600;
const RETRY_MS = 3_000;

/** While the cookie lasts, every page keeps in touch with the event. @param {string} code */
export function markEvent(code) {
  // The server knows a pupil's lesson, and the cookie would outlast their sitting.
  if (pupil) return;
  const seconds = code ? COOKIE_SECONDS : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `event=${code}; path=/; max-age=${seconds}; samesite=lax`;
}

/** @param {string} place */
export const isHere = (place) => place.split("#")[0] === location.pathname;

/** @param {EventState} state */
export function placeToBe(state) {
  const { activity, task, you } = state;
  if (task) return `/tasks/${task}`;
  if (activity) return ACTIVITIES[activity] ?? "";
  return you?.game && !isOverDays(state) ? `/g/${you.game}` : "";
}

/** A class goes to its final once, and may then look at whatever it likes. @param {EventState} state */
function isCalledToFinal({ final, status, activity }) {
  if (!final || status === "running" || activity) return false;
  const isNew = recall("final", { code: "" }).code !== final;
  remember("final", { code: final });
  return isNew;
}

/**
 * Each order moves the member once, so that they can look at another page afterwards.
 * @param {LiveEvent} event
 * @param {{always?: boolean, lingerMs?: () => number}} options `always` is for a page that only
 *   waits, and `lingerMs` for one that has something to show first
 */
export function accompany(event, { always = false, lingerMs = () => 0 } = {}) {
  let last = recall("event", { place: "" }).place;
  let leaving = 0;

  /** @param {string} target */
  function goTo(target) {
    // A target with a fragment is one stage of its page, which may be showing another.
    if (isHere(target) && !target.includes("#")) return;
    // The page that only waits would send the Back button straight on again.
    if (always) location.replace(target);
    else location.assign(target);
  }

  event.watch((state) => {
    const isMember = Boolean(state.you?.member);
    const isOn = isMember && state.status !== "ended";
    if (isOn || document.cookie.includes(`event=${event.code}`)) markEvent(isOn ? event.code : "");
    if (isMember && isCalledToFinal(state)) return location.assign(`/j/${state.final}`);
    const place = placeToBe(state);
    if (!isMember || (place === last && !always)) return;
    const isCalledBack = !always && last && !last.startsWith("/g/");
    last = place;
    remember("event", { place });
    const target = place || (isCalledBack ? `/j/${event.code}` : "");
    clearTimeout(leaving);
    if (target) leaving = setTimeout(goTo, lingerMs(), target);
  });

  /** @param {Schema["FinishedRequest"]} work */
  const report = (work) =>
    event.send("finished", work).catch((error) => {
      if (error.isPassing) setTimeout(report, RETRY_MS, work);
    });
  document.addEventListener("activity-finished", (done) =>
    report(/** @type {CustomEvent} */ (done).detail),
  );
}
