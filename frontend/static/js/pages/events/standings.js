/** The table of standings, the podium and an arena's countdown. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { localTime } from "../../ui/local-time.js";

/** @import {LiveEvent, Member} from "./types" */

const COUNTS_DOWN_FROM_MS = 3_600_000;

/** @param {string} name */
export const nameElement = (name) => make("bdi", { translate: "no" }, name);

/** @param {boolean} isBot */
const botBadge = (isBot) => (isBot ? make("span", { class: "bot-badge" }, gettext("Bot")) : "");

/** @param {number} numbers */
function createRow(numbers) {
  const marks = [
    botBadge(true),
    make("span", { class: "tag good" }, gettext("double points")),
    make("span", { class: "tag" }, gettext("removed")),
  ];
  const name = make("th", { scope: "row" }, nameElement(""), ...marks);
  return make("tr", {}, make("td"), name, ...Array.from({ length: numbers }, () => make("td")));
}

/** Changes only the text that differs: a hundred new rows at every result would stall the wall.
 * @param {HTMLTableRowElement} element
 * @param {{name: string, isBot: boolean, rank: number | null, numbers: number[], isOwn: boolean, doubled: boolean}} row
 */
function showRow(element, { name, isBot, rank, numbers, isOwn, doubled }) {
  const [place, head, ...counts] = element.cells;
  const [nameText, bot, tag, removed] = head.children;
  setText(place, `${rank ?? ""}`);
  setText(nameText, name);
  bot.toggleAttribute("hidden", !isBot);
  tag.toggleAttribute("hidden", !doubled);
  removed.toggleAttribute("hidden", rank !== null);
  for (const [index, cell] of counts.entries()) setText(cell, `${numbers[index]}`);
  if (isOwn) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}

/** @param {LiveEvent} event @param {(member: Member) => string} nameOf */
export function mountStandings(event, nameOf) {
  const table = /** @type {HTMLTableElement} */ (byId("standings"));
  const [body] = table.tBodies;
  const podium = byId("podium");
  let shown = "";

  event.watch(({ members = [], former = [], hides_standings, contest, status, you }) => {
    table.hidden = Boolean(hides_standings);
    const rows = (table.hidden ? [] : [...members, ...former]).map((member) => ({
      name: nameOf(member),
      isBot: member.bot,
      rank: member.rank,
      numbers: [member.wins, member.losses, ...(contest ? [member.points] : [])],
      isOwn: member.id === you?.member,
      doubled: member.doubled && status !== "ended",
      points: member.points,
    }));
    const wanted = JSON.stringify([rows, status]);
    if (wanted === shown) return;
    shown = wanted;
    table.style.setProperty("--rows", `${rows.length + 1}`);
    while (body.rows.length > rows.length) body.deleteRow(-1);
    rows.forEach((row, index) => {
      showRow(body.rows[index] ?? body.appendChild(createRow(row.numbers.length)), row);
    });
    const best = rows.filter(
      ({ rank, points }) => status === "ended" && rank && rank <= 3 && points,
    );
    podium.hidden = !best.length;
    podium.replaceChildren(
      ...best.map(({ name, isBot, rank }) =>
        make("li", {}, nameElement(name), botBadge(isBot), make("b", {}, `${rank}`)),
      ),
    );
  });
}

/** @param {number} ms */
export function asClock(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => `${part}`.padStart(2, "0"))].join(":");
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
    if (status === "ended") return pgettext("an arena’s countdown", "Finished");
    if (status !== "open") {
      return fill(timeLeft, { time: asClock((ends_in_ms ?? 0) - passed) });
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
