/** Beside the daily puzzle: the calendar that opens the archive, the countdown and the others. */

import { get } from "../../net/api.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { dateLocale } from "../../ui/local-time.js";
import { msUntilMidnight, ownDay, utcDay } from "../../ui/own-day.js";
import { isShell } from "../../ui/person.js";
import { enable, onPress } from "./controls.js";

const DAY_MS = 86_400_000;
const A_MONDAY = Date.UTC(2024, 0, 1);
/** So that what is under the calendar stays put from month to month. */
const WEEKS = 6;

/** @type {Schema["Calendar"] | null} */
let calendar = null;
/** The date of the puzzle on the board. */
let onBoard = "";
/** Such as 2027-01. */
let month = "";
let latestQuestion = 0;

/** @param {string | number} day @param {Intl.DateTimeFormatOptions} style */
const written = (day, style) =>
  new Date(day).toLocaleDateString(dateLocale(), { ...style, timeZone: "UTC" });

/** @param {string} day */
export function dayName(day) {
  const year = day.slice(0, 4) === ownDay().slice(0, 4) ? undefined : "numeric";
  return written(day, { day: "numeric", month: "short", year });
}

/** @param {string} day @param {Schema["Calendar"]} calendar */
function cellFor(day, { days, first_day }) {
  const number = `${Number(day.slice(8))}`;
  if (!day.startsWith(month)) return make("td");
  if (day > ownDay() || day < first_day) return make("td", {}, number);
  const isToday = day === ownDay();
  const meaning = document.querySelector(`.calendar-key .${days[day]}`)?.parentElement?.textContent;
  const date = written(day, { dateStyle: "long" });
  const link = make(
    "a",
    {
      class: `day ${days[day] ?? ""} ${isToday ? "today" : ""}`,
      href: isToday ? location.pathname : `?date=${day}`,
      "aria-label": meaning ? `${date} · ${meaning.trim()}` : date,
    },
    number,
  );
  if (day === onBoard) link.setAttribute("aria-current", "page");
  return make("td", {}, link);
}

function drawMonth() {
  const known = calendar;
  if (!known) return;
  const first = Date.parse(`${month}-01`);
  const monday = first - ((new Date(first).getUTCDay() + 6) % 7) * DAY_MS;
  const week = (/** @type {number} */ start) =>
    Array.from({ length: 7 }, (_, index) => start + index * DAY_MS);
  const heads = week(A_MONDAY).map((day) =>
    make(
      "th",
      { scope: "col", "aria-label": written(day, { weekday: "long" }) },
      written(day, { weekday: "narrow" }),
    ),
  );
  const rows = Array.from({ length: WEEKS }, (_, index) =>
    make("tr", {}, ...week(monday + index * 7 * DAY_MS).map((day) => cellFor(utcDay(day), known))),
  );
  byId("month-days").replaceChildren(
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...rows),
  );
  setText(byId("month"), written(first, { month: "long", year: "numeric" }));
  enable("month-before", month > known.first_day.slice(0, 7));
  enable("month-after", month < ownDay().slice(0, 7));
  byId("calendar").hidden = false;
}

/** @param {number} step */
function turnMonth(step) {
  const [year, number] = month.split("-").map(Number);
  month = utcDay(Date.UTC(year, number - 1 + step)).slice(0, 7);
  drawMonth();
}

/** @param {Schema["Others"]} others */
function describeOthers({ tried, first_try }) {
  if (!tried) return gettext("Nobody else has tried this one yet.");
  const text = ngettext(
    "Solved at the first try by %(solved)s of %(tried)s other player.",
    "Solved at the first try by %(solved)s of %(tried)s other players.",
    tried,
  );
  return fill(text, { solved: first_try, tried });
}

function showCountdown() {
  const isToday = onBoard === ownDay();
  byId("countdown").hidden = !isToday;
  byId("to-today").hidden = isToday || !onBoard;
  const seconds = Math.floor(msUntilMidnight() / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  setText(byId("time-left"), parts.map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":"));
}

/** Without a network the puzzle does without. @param {string} day of the puzzle on the board */
export async function showCalendar(day) {
  if (day !== onBoard) [onBoard, month] = [day, day.slice(0, 7)];
  showCountdown();
  if (isShell) return;
  const question = ++latestQuestion;
  const answer = await get(`/api/progress/calendar?date=${day}`).catch(() => null);
  if (!answer || question !== latestQuestion) return;
  calendar = answer;
  setText(byId("others"), describeOthers(answer.others));
  drawMonth();
}

/** A puzzle that is being looked at stays on the board at midnight, and still counts.
 * @param {() => void} onNewDay called when the tab comes back to the front on a later day
 */
export function watchMidnight(onNewDay) {
  document.addEventListener("visibilitychange", () => {
    const isFromArchive = new URLSearchParams(location.search).get("date") === onBoard;
    if (!document.hidden && onBoard && onBoard !== ownDay() && !isFromArchive) onNewDay();
  });
  setInterval(showCountdown, 1000);
  onPress("month-before", () => turnMonth(-1));
  onPress("month-after", () => turnMonth(1));
}
