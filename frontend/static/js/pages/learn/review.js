/** The review of a finished game. The server has judged and worded every step. */

import { copyOnClick } from "../../ui/copy.js";
import { byId, fill, make, pageData } from "../../ui/dom.js";
import { createStepper, keepAddress } from "./stepper.js";
import { analysisAddress, createStudyBoard, practiseOnPress, tell, textToCopy } from "./study.js";
import { drawChart, drawStrip, MARKS } from "./timeline.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string[]} sentences
 * @property {number[]} safe
 * @property {number | null} winner
 * @property {string} mark
 * @property {string} tag
 * @property {Line[]} better
 * @property {string} guarded_by
 * @property {number} retry_ply
 * @property {number} retry_seat
 * @property {string} retry_level
 */

/**
 * @type {{variant: string, dots: number, solved: boolean, moves: Move[], closed: number[],
 *   pens: number[], steps: Step[], start: number}}
 */
const game = pageData("page");
const board = createStudyBoard({ dots: game.dots });
const slider = /** @type {HTMLInputElement} */ (byId("timeline"));
const drawTimeline = game.solved ? drawStrip : drawChart;
const moveCursor = drawTimeline(byId("timeline-picture"), game.steps, game.pens);
const updateStepper = createStepper(show);
const moments = [...document.querySelectorAll("[data-ply]")];
let ply = 0;

/** @param {number} wanted */
function show(wanted) {
  ply = wanted;
  const step = game.steps[ply];
  const drawn = game.moves.slice(0, ply);
  const wouldWin = step.mark === "threw" || step.mark === "loose";
  board.show({
    lines: drawn.map(([a, b, colour]) => [a, b, game.pens[colour]]),
    latest: drawn.slice(-1),
    losing: ply === game.moves.length ? game.closed : [],
    notes: step.better.map((line) =>
      wouldWin ? { line, tone: "good", label: gettext("wins") } : { line },
    ),
  });
  const title = ply ? `${ply}. ${step.title}` : step.title;
  const mark = make("span", { "aria-hidden": "true" }, `${MARKS[step.mark]} `);
  const tag = make("span", { class: `tag mark-${step.mark}` }, mark, step.tag);
  tell(title, step.sentences.join(" "), { tag: step.tag ? tag : undefined, game: step.guarded_by });
  slider.value = `${ply}`;
  const values = { ply, last: game.moves.length };
  slider.setAttribute("aria-valuetext", fill(gettext("Line %(ply)s of %(last)s"), values));
  moveCursor(ply);
  updateStepper(ply, game.moves.length);
  for (const moment of moments) {
    moment.setAttribute("aria-current", `${moment.getAttribute("data-ply") === `${ply}`}`);
  }
  const address = game.solved ? analysisAddress(game.variant, game.moves, ply, game.pens[0]) : "";
  document.getElementById("analyse")?.setAttribute("href", address);
  keepAddress(`#${ply}`);
}

function showAddress() {
  const asked = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : game.start;
  show(Math.min(asked, game.moves.length));
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
for (const moment of moments) {
  moment.addEventListener("click", () => {
    show(Number(moment.getAttribute("data-ply")));
    scrollTo({ top: 0 });
  });
}
practiseOnPress("retry", () => {
  const { retry_ply, retry_seat: seat, retry_level: level } = game.steps[ply];
  return { variant: game.variant, level, seat, moves: game.moves.slice(0, retry_ply) };
});
const copy = document.getElementById("copy-game");
if (copy) copyOnClick(copy, () => textToCopy(game.variant, game.moves));
addEventListener("hashchange", () => /^#\d+$/.test(location.hash) && showAddress());
showAddress();
