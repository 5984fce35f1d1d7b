/** The table of standings, the podium and an arena's countdown. */

import { byId, fill, make, setText } from "../../ui/dom.js";

/** @import {LiveEvent, Member} from "./types" */

/** @param {string} name */
export const nameElement = (name) => make("bdi", { translate: "no" }, name);

/** @param {boolean} isBot */
const botBadge = (isBot) => (isBot ? make("span", { class: "bot-badge" }, gettext("Bot")) : "");

/** @param {LiveEvent} event @param {(member: Member) => string} nameOf */
export function mountStandings(event, nameOf) {
  const [body] = /** @type {HTMLTableElement} */ (byId("standings")).tBodies;
  const podium = byId("podium");
  let shown = "";

  event.watch(({ members = [], kind, status, you }) => {
    const rows = members.map((member) => ({
      name: nameOf(member),
      isBot: member.bot,
      rank: member.rank,
      numbers: [member.wins, member.losses, ...(kind === "arena" ? [member.points] : [])],
      isOwn: member.id === you?.member,
      doubled: member.doubled && status !== "ended",
      points: member.points,
    }));
    const wanted = JSON.stringify([rows, status]);
    if (wanted === shown) return;
    shown = wanted;
    body.replaceChildren(
      ...rows.map(({ name, isBot, rank, numbers, isOwn, doubled }) =>
        make(
          "tr",
          isOwn ? { "aria-current": "true" } : {},
          make("td", {}, `${rank}`),
          make(
            "th",
            { scope: "row" },
            nameElement(name),
            botBadge(isBot),
            doubled ? make("span", { class: "tag good" }, gettext("double points")) : "",
          ),
          ...numbers.map((number) => make("td", {}, `${number}`)),
        ),
      ),
    );
    const best = status === "ended" ? rows.filter(({ rank, points }) => rank <= 3 && points) : [];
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

/** @param {LiveEvent} event */
export function mountCountdown(event) {
  const element = byId("countdown");

  function describe() {
    const { status, starts_in_ms, ends_in_ms, minutes } = event.state ?? {};
    const passed = performance.now() - event.stateAt;
    if (status === "ended") return pgettext("an arena’s countdown", "Finished");
    if (status !== "open") {
      return fill(gettext("%(time)s left"), { time: asClock((ends_in_ms ?? 0) - passed) });
    }
    if (typeof starts_in_ms === "number") {
      return fill(gettext("Starts in %(time)s"), { time: asClock(starts_in_ms - passed) });
    }
    const count = minutes ?? 0;
    return fill(ngettext("%(count)s minute", "%(count)s minutes", count), { count });
  }

  const show = () => setText(element, describe());
  event.watch(show);
  setInterval(show, 500);
}
