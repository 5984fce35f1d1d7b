/** What stands above the board: the streak, or each seat with its clock. */

import { svg } from "../../board/lines.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { isOver, mySeat, nameOf, penOf, rules, safeCount, shownTurn, table } from "./table.js";

const LOW_TIME_MS = 10_000;

/** @param {number} pen */
export const swatch = (pen) =>
  svg(
    "svg",
    { class: "swatch", viewBox: "0 0 26 10", "aria-hidden": "true" },
    svg("path", { class: `stroke pen-${pen}`, d: "M3 5h20" }),
  );

/** @param {number} colour */
export const describeSafe = (colour) =>
  fill(gettext("%(count)s safe"), { count: safeCount(colour) });

export function showStreak() {
  const { streak, care, result } = table.state;
  // A win is not counted on the page until its last line is.
  if (result && !isOver()) return;
  table.best = Math.max(table.best, streak ?? 0);
  const count = byId("streak");
  if (Number(count.textContent) < (streak ?? 0)) count.classList.add("risen");
  else if (!result) count.classList.remove("risen");
  setText(count, `${streak}`);
  setText(byId("best"), `${table.best}`);
  const percent = Math.round((care ?? 0) * 100);
  const moods = [
    gettext("The AI is doodling"),
    gettext("The AI is waking up"),
    gettext("The AI is watchful"),
    gettext("The AI is careful"),
    gettext("The AI is merciless"),
  ];
  setText(byId("mood"), moods[Math.min(4, Math.floor(percent / 20))]);
  setText(byId("care"), fill(gettext("%(percent)s% perfect moves"), { percent }));
  byId("care-bar").style.width = `${percent}%`;
}

/** A player sees the name that their friend sees, where there is room for it. */
const showsOwnName = () => table.state.mode === "friend" && table.state.seats.length === 2;

/** @param {number} seat */
function details(seat) {
  const { state, presence } = table;
  const { kind } = state.seats[seat];
  const levels = { easy: gettext("easy"), medium: gettext("medium"), hard: gettext("hard") };
  const wins = state.score[seat];
  const isAway = kind === "human" && presence?.seats[seat]?.online === false;
  const showsScore = state.mode === "friend" && state.score.some(Boolean);
  const showsSafe = rules.dots > 6 && !rules.sharesColours && state.status === "playing";
  const parts = [
    seat === mySeat() && showsOwnName() && gettext("you"),
    isAway && gettext("away"),
    kind === "ai" && state.level && !showsSafe && levels[state.level],
    showsSafe && !isAway && describeSafe(seat),
    showsScore && fill(ngettext("%(wins)s win", "%(wins)s wins", wins), { wins }),
  ].filter(Boolean);
  const order = [gettext("moves first"), gettext("moves second"), gettext("moves third")][seat];
  const isOnline = kind === "human" && state.mode === "friend" && presence && !isAway;
  return { text: parts.join(" · ") || (isOnline ? gettext("online") : order), isOnline, isAway };
}

/** The places above the board, in which the player's own seat comes first. */
const places = [...document.querySelectorAll(".seat")].map((item, place) => {
  const [heading, detail, face, report] = item.children;
  const seat = () => (place + (mySeat() ?? 0)) % table.state.seats.length;
  report.addEventListener("click", async () => {
    const { openReport } = await import("../report.js");
    openReport({ game: table.state.id, seat: seat(), name: nameOf(seat()) });
  });
  return { item, heading, detail, face, report, seat };
});

/** @param {(typeof places)[number]} place */
function showSeat({ item, heading, detail, face, report, seat: seatInPlace }) {
  const seat = seatInPlace();
  const { mode, seats } = table.state;
  const { kind, account, clock_ms } = seats[seat];
  const name = seat === mySeat() && !showsOwnName() ? gettext("You") : nameOf(seat);
  heading.replaceChildren(make("bdi", {}, name));
  if (!rules.sharesColours) heading.prepend(swatch(penOf(seat)));
  if (account && mode !== "local") {
    heading.append(/** @type {HTMLTemplateElement} */ (byId("badge")).content.cloneNode(true));
  }
  const { text, isOnline, isAway } = details(seat);
  setText(detail, text);
  detail.className = `seat-detail${isOnline ? " online" : isAway ? " away" : ""}`;
  face.toggleAttribute("hidden", clock_ms === null);
  report.toggleAttribute("hidden", mode !== "friend" || kind !== "human" || seat === mySeat());
  report.setAttribute("aria-label", fill(gettext("Report %(name)s"), { name }));
  item.className = `seat ${kind}`;
  item.setAttribute("aria-current", `${seat === shownTurn()}`);
}

export function showSeats() {
  places.forEach(showSeat);
  showClocks();
}

export function showClocks() {
  const { state, stateAt } = table;
  for (const { face, seat: seatInPlace } of places) {
    const seat = seatInPlace();
    const isRunning = Boolean(state.clock?.running) && seat === state.turn;
    const spent = isRunning ? performance.now() - stateAt : 0;
    const left = Math.max(0, (state.seats[seat].clock_ms ?? 0) - spent);
    const seconds = Math.floor(left / 1000);
    const minutes = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    setText(face, left < LOW_TIME_MS ? (Math.floor(left / 100) / 10).toFixed(1) : minutes);
    face.classList.toggle("low", isRunning && left < LOW_TIME_MS);
  }
}
