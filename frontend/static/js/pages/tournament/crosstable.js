/** Everyone against everyone, in the order of the standings, with the pairings of this round. */

import { fill, make } from "../../ui/dom.js";
import { nameElement } from "../../ui/elements.js";
import { classes, redraw } from "../../ui/redraw.js";
import { asPoints } from "../events/figures.js";
import { botBadge } from "../events/standings.js";
import { cup, isOn, marksOn, pairingCard, unseen } from "./card.js";
import { isBye, keyOf } from "./schedule.js";
import { pairingLabel, pairingTitle, roundName } from "./words.js";

/** @import {Member, Pairing, Schedule} from "./types" */

/** Up to so many players, the pairings of the round fit beside it. */
const SMALL_TABLE = 10;

/** Players are lettered like the board's dots, since their names would not fit above a column.
 * @param {number} index
 */
const lettered = (index) =>
  make(
    "span",
    { class: "letter", translate: "no", "aria-hidden": "true" },
    String.fromCharCode(65 + index),
  );

/** @param {Schedule} schedule @param {Member} member @param {Pairing | undefined} pairing */
function drawCell(schedule, member, pairing) {
  if (!pairing) return make("td");
  const { points = [0, 0], over, winner, members, round } = pairing;
  const look = {
    won: winner === member.id,
    level: over && !winner && points.some(Boolean),
    lost: over && winner !== member.id,
    live: isOn(schedule, pairing),
    later: pairing.id === undefined,
  };
  const score = over || points.some(Boolean) ? asPoints(points[members.indexOf(member.id)]) : "";
  const when = fill(pgettext("short for a round’s number", "R%(round)s"), { round: round + 1 });
  const attributes = {
    type: "button",
    class: classes(look),
    tabindex: "-1",
    "data-pairing": keyOf(pairing),
    "aria-haspopup": "dialog",
  };
  // In a large table, every round's number would drown the results.
  const isSoon = schedule.people.size <= SMALL_TABLE || round === schedule.current + 1;
  const text = make("span", { class: "points" }, look.later && isSoon ? when : score);
  const label = unseen(` ${roundName(schedule, round)}: ${pairingLabel(schedule, pairing)}`);
  return make("td", {}, make("button", attributes, text, marksOn(pairing), label));
}

/** @param {Schedule} schedule */
function drawTable(schedule) {
  const { state, people, rounds } = schedule;
  const everyone = [...people.values()];
  const meetings = new Map(
    rounds.flat().flatMap((each) => {
      const [a, b] = each.members;
      return [`${a} ${b}`, `${b} ${a}`].map((pair) => /** @type {const} */ ([pair, each]));
    }),
  );
  const hasBegun = everyone.some(({ points }) => points);
  /** @param {string} look @param {(Node | string)[]} parts */
  const column = (look, ...parts) => make("th", { scope: "col", class: look }, ...parts);
  const head = make(
    "tr",
    {},
    column("place", unseen(pgettext("in the standings", "Place"))),
    column("who", unseen(gettext("Name"))),
    column("total", gettext("Points")),
    ...everyone.map(({ id }, index) => column("", lettered(index), unseen(schedule.name(id)))),
    ...[1, 2].map((number) =>
      column("tie-break", fill(gettext("Tie-break %(number)s"), { number })),
    ),
  );
  const rows = everyone.map((member, index) => {
    const isWinner = state.winners?.includes(member.id);
    const isGone = member.withdrawn || member.rank === null;
    const name = make(
      "span",
      {},
      lettered(index),
      nameElement(schedule.name(member.id)),
      botBadge(member.bot),
      isGone ? unseen(gettext("withdrawn")) : "",
      isWinner ? cup() : "",
    );
    return make(
      "tr",
      { class: classes({ own: member.id === schedule.own, winner: isWinner, gone: isGone }) },
      make("td", { class: "place" }, `${(hasBegun && member.rank) || ""}`),
      make("th", { scope: "row", class: "who" }, name),
      make("td", { class: "total points" }, asPoints(member.points)),
      ...everyone.map(({ id }) =>
        id === member.id
          ? make("td", { class: "oneself" })
          : drawCell(schedule, member, meetings.get(`${member.id} ${id}`)),
      ),
      ...[0, 1].map((number) =>
        make("td", { class: "tie-break points" }, asPoints(member.tie_breaks?.[number] ?? 0)),
      ),
    );
  });
  const caption = make("caption", { class: "unseen" }, gettext("Standings"));
  return [caption, make("thead", {}, head), make("tbody", {}, ...rows)];
}

/** The round that is on or, between rounds, the one to come. @param {Schedule} schedule */
function drawRound(schedule) {
  const round = schedule.rounds.find((pairings) => pairings.some(({ over }) => !over));
  if (!round || schedule.state.status === "ended") return [];
  const items = round.map((pairing) =>
    isBye(pairing)
      ? make("li", { class: "bye" }, pairingTitle(schedule, pairing))
      : make("li", {}, pairingCard(schedule, pairing)),
  );
  return [make("h3", {}, roundName(schedule, round[0].round)), make("ul", {}, ...items)];
}

/** The table is one stop for the Tab key, and the arrows move within it.
 * @param {HTMLTableElement} table
 */
function moveByArrows(table) {
  table.addEventListener("keydown", (press) => {
    const across = document.dir === "rtl" ? -1 : 1;
    const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -across] };
    const [down, along] = { ...steps, ArrowRight: [0, across] }[press.key] ?? [];
    const cell = /** @type {Element} */ (press.target).closest("td");
    if (down === undefined || !cell || press.altKey) return;
    press.preventDefault();
    const { rowIndex } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    // The second try steps over the diagonal.
    const buttons = [1, 2].map((by) =>
      table.rows[rowIndex + by * down]?.cells[cell.cellIndex + by * along]?.querySelector("button"),
    );
    buttons.find(Boolean)?.focus();
  });
}

/** Gives the function that draws it. @param {HTMLElement} element */
export function createCrosstable(element) {
  const table = make("table", { class: "crosstable" });
  const round = make("div", { class: "this-round" });
  element.append(make("div", { class: "table-frame" }, table), round);
  moveByArrows(table);

  function keepOneTabStop() {
    const buttons = [...table.querySelectorAll("button")];
    const stop = buttons.find((each) => each === document.activeElement) ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
  table.addEventListener("focusin", keepOneTabStop);

  return (/** @type {Schedule} */ schedule) => {
    redraw(table, drawTable(schedule));
    redraw(round, drawRound(schedule));
    keepOneTabStop();
    element.style.setProperty("--players", `${schedule.people.size}`);
    element.classList.toggle(
      "with-round",
      round.hasChildNodes() && schedule.people.size <= SMALL_TABLE,
    );
  };
}
