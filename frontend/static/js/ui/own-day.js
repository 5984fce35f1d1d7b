/** The player's own date, by which the daily puzzle changes. Days are written as 2027-01-05. */

import { ownKey } from "./person.js";
import { recall, remember } from "./settings.js";

const HOUR_MS = 3_600_000;
const [HOURS_BEHIND_UTC, HOURS_AHEAD_OF_UTC] = [12, 14];

let correction = 0;

/** @param {number} moment */
export const utcDay = (moment) => new Date(moment).toISOString().slice(0, 10);

const now = () => new Date(Date.now() + correction);

export function ownDay() {
  const moment = now();
  return utcDay(moment.getTime() - moment.getTimezoneOffset() * 60_000);
}

/** By the calendar, since the day on which clocks change is longer or shorter. */
export const msUntilMidnight = () => now().setHours(24, 0, 0, 0) - now().getTime();

/** Goes by the server's time if the device's date is nobody's on Earth. @param {string} [time] */
export function trustClock(time) {
  if (!time) return;
  const server = Date.parse(time);
  const earliest = utcDay(server - HOURS_BEHIND_UTC * HOUR_MS);
  const latest = utcDay(server + HOURS_AHEAD_OF_UTC * HOUR_MS);
  if (ownDay() < earliest || ownDay() > latest) correction = server - Date.now();
}

/** @param {string} day */
export const noteDailySolved = (day) => remember(ownKey("daily-solved"), { day });

/** As far as this browser knows. */
export const isDailyToDo = () => recall(ownKey("daily-solved"), { day: "" }).day !== ownDay();
