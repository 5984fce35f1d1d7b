/** A knock-out's bracket. A large one is cut into sheets, of which a screen shows one. */

import { byId, fill, make } from "../../ui/dom.js";
import { nameElement } from "../../ui/elements.js";
import { classes, redraw } from "../../ui/redraw.js";
import { cup, isOn, pairingCard, unseen } from "./card.js";
import { bracketSheets, isBye, keyOf } from "./schedule.js";
import { roundName } from "./words.js";

/** @import {Pairing, Schedule} from "./types" */
/** @typedef {{round: number, pairings: (Pairing | undefined)[]}[]} Sheet */

const TURN_EVERY_MS = 10_000;
/** A sheet that somebody has chosen or pointed at stays this long. */
const STAYS_MS = 60_000;

/** A bye takes no card: its player simply first appears a round later.
 * @param {Schedule} schedule @returns {Sheet[]}
 */
function sheetsOf({ count, byKey }) {
  return bracketSheets(count).map((columns) =>
    columns
      .map(({ round, slots }) => ({
        round,
        pairings: slots.map((slot) => {
          const pairing = byKey.get(keyOf({ round, slot }));
          return pairing && round === 0 && isBye(pairing) ? undefined : pairing;
        }),
      }))
      .filter(({ round, pairings }) => round > 0 || pairings.some(Boolean)),
  );
}

/** @param {Schedule} schedule @param {Pairing | undefined} pairing @param {boolean} isFed */
function drawSlot(schedule, pairing, isFed) {
  if (!pairing) return make("li", { "aria-hidden": "true" });
  const look = {
    slot: true,
    fed: isFed,
    reached: pairing.members.some(Boolean),
    decided: pairing.winner,
    "to-the-cup": schedule.state.winners?.includes(pairing.winner ?? 0),
  };
  return make("li", { class: classes(look) }, pairingCard(schedule, pairing));
}

/** @param {string} title @param {string} look @param {HTMLElement[]} slots */
const drawColumn = (title, look, slots) =>
  make("div", { class: look }, make("h3", {}, title), make("ol", {}, ...slots));

/** @param {Schedule} schedule */
function drawWinner(schedule) {
  const [winner] = schedule.state.winners ?? [];
  const name = winner ? nameElement(schedule.name(winner)) : unseen(gettext("Not known yet"));
  const look = classes({ slot: true, fed: true, reached: winner, "to-the-cup": winner });
  const plate = make("li", { class: look }, make("p", { class: "champion" }, cup(), name));
  return drawColumn(gettext("Winner"), "round last", [plate]);
}

/** @param {Schedule} schedule @param {Sheet} sheet */
function drawSheet(schedule, sheet) {
  const columns = sheet.map(({ round, pairings }, column) => {
    const feeders = (/** @type {number} */ row) =>
      sheet[column - 1]?.pairings.slice(2 * row, 2 * row + 2) ?? [];
    const isCurrent = round === schedule.current && schedule.state.status !== "ended";
    return drawColumn(
      roundName(schedule, round),
      classes({ round: true, current: isCurrent }),
      pairings.map((pairing, row) => drawSlot(schedule, pairing, feeders(row).some(Boolean))),
    );
  });
  const holdsFinal = sheet.at(-1)?.round === schedule.count - 1;
  return holdsFinal ? [...columns, drawWinner(schedule)] : columns;
}

/** @param {number} number @param {number} count */
const sheetName = (number, count) =>
  number === count - 1
    ? gettext("The last eight")
    : fill(gettext("Part %(number)s"), { number: number + 1 });

/** Unlike `scrollIntoView`, it leaves the page where it is.
 * @param {Element} scroller @param {Element | null | undefined} part
 */
function scrollAcross(scroller, part) {
  if (!part) return scroller.scrollTo(0, 0);
  const edge = document.dir === "rtl" ? "right" : "left";
  const [from, to] = [scroller, part].map((each) => each.getBoundingClientRect()[edge]);
  scroller.scrollBy(to - from, 0);
}

/** Gives the function that draws it.
 * @param {HTMLElement} element @param {{turnsItself: boolean}} options
 */
export function createBracket(element, { turnsItself }) {
  const tabs = byId("sheet-tabs");
  /** @type {Schedule} */
  let schedule;
  /** @type {Sheet[]} */
  let sheets = [];
  let shown = 0;
  let followed = "";
  let usedAt = -Infinity;

  /** The numbers of those that hold such a pairing. @param {(pairing: Pairing) => boolean} test */
  const sheetsWith = (test) =>
    [...sheets.keys()].filter((number) =>
      sheets[number].some(({ pairings }) => pairings.some((each) => each && test(each))),
    );
  const currentSheets = () => sheetsWith(({ round }) => round === schedule.current);

  function draw() {
    const playing = sheetsWith((pairing) => isOn(schedule, pairing));
    const names = sheets.map((_, number) => sheetName(number, sheets.length));
    const buttons = names.map((name, number) => {
      const look = classes({ button: true, live: playing.includes(number) });
      const state = { "data-sheet": `${number}`, "aria-pressed": `${number === shown}` };
      return make("button", { type: "button", class: look, ...state }, name);
    });
    tabs.hidden = sheets.length < 2;
    redraw(tabs, buttons);
    const drawn = sheets.map((sheet, number) =>
      make(
        "div",
        { class: classes({ sheet: true, shown: number === shown }) },
        ...(tabs.hidden ? [] : [make("p", { class: "sheet-name" }, names[number])]),
        make("div", { class: "bracket" }, ...drawSheet(schedule, sheet)),
      ),
    );
    redraw(element, drawn);
    element.style.setProperty("--across", `${element.querySelectorAll(".shown .round").length}`);
    element.style.setProperty("--down", `${sheets[shown][0].pairings.length}`);
  }

  /** On a narrow screen, it opens at the round that is on. @param {number} number */
  function turnTo(number) {
    shown = number;
    draw();
    const wanted = schedule.state.status === "ended" ? ".last" : ".current";
    scrollAcross(element, element.querySelector(`.shown ${wanted}`));
    // The tab before stays in view, to show that there are more.
    scrollAcross(tabs, tabs.children[shown - 1]);
  }

  tabs.addEventListener("click", ({ target }) => {
    const number = /** @type {HTMLElement} */ (target).dataset.sheet;
    if (number) turnTo(Number(number));
  });
  for (const type of ["pointermove", "pointerdown", "focusin"]) {
    byId("tournament").addEventListener(type, () => {
      usedAt = performance.now();
    });
  }
  function turnOn() {
    if (sheets.length < 2 || performance.now() - usedAt < STAYS_MS) return;
    if (document.querySelector("dialog[open], #tournament :focus-visible")) return;
    const numbers = currentSheets();
    turnTo(numbers.find((number) => number > shown) ?? numbers[0] ?? shown);
  }
  if (turnsItself) setInterval(turnOn, TURN_EVERY_MS);

  return (/** @type {Schedule} */ latest) => {
    [schedule, sheets] = [latest, sheetsOf(latest)];
    const { current, own, state } = schedule;
    const stage = `${current} ${state.status === "ended"}`;
    if (stage === followed) return draw();
    followed = stage;
    const mine = sheetsWith(
      ({ round, members }) => own !== null && round >= current && members.includes(own),
    );
    turnTo(mine[0] ?? currentSheets()[0] ?? 0);
  };
}
