/** The table of standings, the podium and an arena's countdown. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { nameElement } from "../../ui/elements.js";
import { localTime } from "../../ui/local-time.js";
import { redraw } from "../../ui/redraw.js";
import { asClock, asPoints } from "./figures.js";

/** @import {LiveEvent, Member} from "./types" */

const COUNTS_DOWN_FROM_MS = 3_600_000;
/** More rows than this would not fit a projector at a size that the back row can read. */
const ROWS_IN_A_COLUMN = 20;

/** @param {boolean | undefined} isBot */
export const botBadge = (isBot) =>
  isBot ? make("span", { class: "bot-badge" }, gettext("Bot")) : "";

/** @param {{name: string, isBot: boolean, rank: number | null, place: string, numbers: string[], isOwn: boolean, doubled: boolean}} row */
function drawRow({ name, isBot, rank, place, numbers, isOwn, doubled }) {
  const marks = [
    botBadge(isBot),
    doubled ? make("span", { class: "tag good" }, gettext("double points")) : "",
    rank === null ? make("span", { class: "tag" }, gettext("removed")) : "",
  ];
  const head = make("th", { scope: "row" }, nameElement(name), ...marks);
  const counts = numbers.map((number) => make("td", {}, number));
  return make(
    "tr",
    isOwn ? { "aria-current": "true" } : {},
    make("td", {}, place),
    head,
    ...counts,
  );
}

/** Those who share a place share a step.
 * @param {{name: string, isBot: boolean, rank: number | null, points: number}[]} rows
 */
function showPodium(rows) {
  const steps = [1, 2, 3].flatMap((place) => {
    const names = rows
      .filter(({ rank, points }) => rank === place && points)
      .map(({ name, isBot }) => make("span", {}, nameElement(name), botBadge(isBot)));
    const step = make("li", { "data-place": `${place}` }, ...names, make("b", {}, `${place}`));
    return names.length ? [step] : [];
  });
  byId("podium").hidden = !steps.length;
  byId("podium").replaceChildren(...steps);
}

/** @param {LiveEvent} event @param {(member: Member) => string} nameOf */
export function mountStandings(event, nameOf, mostColumns = 1) {
  const holder = byId("standings");
  const blank = /** @type {HTMLTableElement} */ (holder.firstElementChild?.cloneNode(true));
  const tables = holder.getElementsByTagName("table");
  let shown = "";

  event.watch(({ members = [], former = [], hides_standings, contest, status, you }) => {
    holder.hidden = Boolean(hides_standings);
    const everyone = holder.hidden ? [] : [...members, ...former];
    const hasBegun = everyone.some(({ wins, draws, losses }) => wins + draws + losses);
    const rows = everyone.map((member) => ({
      name: nameOf(member),
      isBot: member.bot,
      rank: member.rank,
      place: `${(hasBegun && member.rank) || ""}`,
      numbers: [member.wins, member.draws, member.losses, ...(contest ? [member.points] : [])].map(
        asPoints,
      ),
      isOwn: member.id === you?.member,
      doubled: member.doubled && status !== "ended",
      points: member.points,
    }));
    const wanted = JSON.stringify([rows, status]);
    if (wanted === shown) return;
    shown = wanted;
    const columns = Math.min(mostColumns, Math.ceil(rows.length / ROWS_IN_A_COLUMN) || 1);
    const length = Math.ceil(rows.length / columns);
    while (tables.length > columns) tables[columns].remove();
    while (tables.length < columns) holder.append(blank.cloneNode(true));
    holder.style.setProperty("--rows", `${length + 1}`);
    holder.classList.toggle("in-columns", columns > 1);
    holder.classList.toggle("no-draws", !everyone.some(({ draws }) => draws));
    [...tables].forEach(({ tBodies: [body] }, column) => {
      // A hundred new rows at every result would stall the wall.
      redraw(body, rows.slice(column * length, (column + 1) * length).map(drawRow));
    });
    showPodium(status === "ended" ? rows : []);
  });
}

/** @param {LiveEvent} event @param {string} timeLeft its words while it is under way */
export function mountCountdown(
  event,
  element = byId("countdown"),
  timeLeft = gettext("%(time)s left"),
) {
  function describe() {
    const { status, starts_at, starts_in_ms, ends_in_ms, minutes } = event.state ?? {};
    const passed = performance.now() - event.stateAt;
    if (status === "ended" && minutes) return pgettext("an arena’s countdown", "Finished");
    if (status !== "open") {
      return minutes ? fill(timeLeft, { time: asClock((ends_in_ms ?? 0) - passed) }) : "";
    }
    if (starts_at) {
      const wait = (starts_in_ms ?? 0) - passed;
      return wait < COUNTS_DOWN_FROM_MS
        ? fill(gettext("Starts in %(time)s"), { time: asClock(wait) })
        : fill(gettext("Starts on %(time)s"), { time: localTime(starts_at, "moment") });
    }
    const count = minutes ?? 0;
    return fill(ngettext("%(count)s minute", "%(count)s minutes", count), { count });
  }

  const show = () => setText(element, describe());
  event.watch(show);
  setInterval(show, 500);
}
