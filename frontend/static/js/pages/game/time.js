/** Lengths of time, as clocks and sentences show them. */

import { fill } from "../../ui/dom.js";

/** @import {Table} from "./types" */

const LOW_TIME_MS = 10_000;

/** @param {number} ms */
function clockFace(ms) {
  if (ms < LOW_TIME_MS) return (Math.floor(ms / 100) / 10).toFixed(1);
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** A slow game's clock: days and hours, until minutes come to matter. @param {number} ms */
function slowClockFace(ms) {
  const total = Math.floor(ms / 60_000);
  const [days, hours, minutes] = [
    Math.floor(total / 1440),
    Math.floor(total / 60) % 24,
    total % 60,
  ];
  if (days && !hours) return fill(ngettext("%(days)s day", "%(days)s days", days), { days });
  if (days) return fill(gettext("%(days)s d %(hours)s h"), { days, hours });
  return hours ? fill(gettext("%(hours)s h %(minutes)s m"), { hours, minutes }) : clockFace(ms);
}

/** @param {Table} table @param {number} seat */
export function readClock(table, seat) {
  const left = table.timeLeft(seat);
  return {
    face: table.state.clock?.days ? slowClockFace(left) : clockFace(left),
    isLow: table.isClockRunning(seat) && left < LOW_TIME_MS,
  };
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds >= 120 && seconds % 60) return clockFace(seconds * 1000);
  const minutes = seconds / 60;
  return seconds % 60
    ? fill(ngettext("%(seconds)s second", "%(seconds)s seconds", seconds), { seconds })
    : fill(ngettext("%(minutes)s minute", "%(minutes)s minutes", minutes), { minutes });
}

/** @param {Schema["Clock"]} clock */
export function describePace({ days, seconds, increment }) {
  if (days) {
    const text = ngettext(
      "You have %(days)s day for each turn, and may leave in between.",
      "You have %(days)s days for each turn, and may leave in between.",
      days,
    );
    return fill(text, { days });
  }
  const text = increment
    ? gettext("You each have %(time)s, plus %(more)s a turn.")
    : gettext("You each have %(time)s for the whole game.");
  return fill(text, { time: duration(seconds), more: duration(increment) });
}
