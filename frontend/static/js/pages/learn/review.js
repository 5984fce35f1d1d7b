/** The review of a finished game. The server has judged and worded every step. */

import { calm } from "../../board/lines.js";
import { copyOnClick } from "../../ui/copy.js";
import { byId, fill, make, pageData } from "../../ui/dom.js";
import { tell } from "./caption.js";
import { onPress, practiseOnPress, showControls } from "./controls.js";
import { analysisAddress, textToCopy } from "./notation.js";
import { createPictureBoard } from "./pictures.js";
import { createStepper, keepAddress } from "./stepper.js";
import { pause } from "./study.js";
import { drawChart, drawStrip } from "./timeline.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string[]} sentences
 * @property {number[]} safe
 * @property {number | null} winner
 * @property {boolean} is_drawn
 * @property {string} mark
 * @property {string} tag
 * @property {Line[]} better
 * @property {boolean} better_wins
 * @property {boolean} better_draws
 * @property {import("./pictures.js").Picture[]} pictures
 * @property {{moves: Move[], closed: number[], closed_lines: Line[], outcome: string, is_only_reason: boolean} | null} refutation
 * @property {{title: string, url: string} | null} chapter
 * @property {string} guarded_by
 * @property {boolean} may_insist
 * @property {number} retry_ply
 * @property {number} retry_seat
 * @property {string} retry_level
 */

/**
 * @type {{variant: string, dots: number, solved: boolean, charted: boolean, goal: string,
 *   moves: Move[], closed: number[], closedLines: Line[], sides: number[], pens: number[], steps: Step[], start: number}}
 */
const game = pageData("page");
const READING_MS = 4_000;
const REFUTATION_MS = 900;
const board = createPictureBoard({ dots: game.dots });
const slider = /** @type {HTMLInputElement} */ (byId("timeline"));
const moveCursor = game.charted
  ? drawChart(byId("timeline-picture"), game.steps, game.pens)
  : drawStrip(byId("timeline-picture"), game.steps, game.sides);
const updateStepper = createStepper(show);
const moments = [...document.querySelectorAll("[data-ply]")];
let ply = 0;
/** How many of the step's pictures have been shown. */
let picturesShown = 0;
/** Grows whenever the board is taken over, so that a refutation stops. */
let scene = 0;

/** @param {Move[]} moves @returns {Move[]} */
const inPens = (moves) => moves.map(([a, b, colour]) => [a, b, game.pens[colour]]);

/** @param {Line} line a better one than was drawn @param {Step} step @returns {Schema["Note"]} */
function noteFor(line, { better_wins, better_draws }) {
  if (better_wins) return { line, tone: "good", label: pgettext("a label on a line", "wins") };
  if (better_draws) return { line, tone: "good", label: pgettext("a label on a line", "draws") };
  return { line };
}

/** Plays on from the step's line to the end. @param {number} wait before the first line */
async function refute(wait) {
  const { refutation } = game.steps[ply];
  if (!refutation) return;
  const own = ++scene;
  const moves = game.moves.slice(0, ply);
  for (const move of refutation.moves) {
    await pause(moves.length === ply ? wait : REFUTATION_MS);
    if (own !== scene) return;
    moves.push(move);
    picturesShown = 1;
    const isLast = move === refutation.moves.at(-1);
    const ending = { losing: refutation.closed, shape: refutation.closed_lines, goal: game.goal };
    board.show({ lines: inPens(moves), latest: [move], ...(isLast && ending) });
    tell(gettext("How it could go on"), refutation.outcome);
    byId("why").textContent = gettext("Back");
  }
}

/** The corner button leads through the step's pictures or its refutation, and back. */
function showWhy() {
  const { pictures, refutation } = game.steps[ply];
  const picture = pictures[picturesShown++];
  if (refutation && picturesShown === 1) return refute(0);
  if (!picture) return show(ply);
  board.showPicture(picture);
  byId("figure").hidden = Boolean(picture.sets?.length);
  byId("why").textContent = picturesShown < pictures.length ? gettext("Next") : gettext("Back");
}

/** For a step that was chosen, not passed through. @param {number} wanted */
function visit(wanted) {
  show(wanted);
  if (game.steps[ply].refutation?.is_only_reason && !calm.matches) refute(READING_MS);
}

/** @param {number} wanted */
function show(wanted) {
  ply = wanted;
  const step = game.steps[ply];
  const drawn = game.moves.slice(0, ply);
  scene++;
  picturesShown = 0;
  byId("figure").hidden = false;
  byId("why").textContent = step.refutation
    ? pgettext("how a game could go on", "Watch")
    : gettext("Show me");
  const hasWhy = step.pictures.length > 0 || step.refutation !== null;
  showControls({ why: hasWhy });
  byId("retry").classList.toggle("primary", !hasWhy);
  board.show({
    lines: inPens(drawn),
    latest: drawn.slice(-1),
    losing: ply === game.moves.length ? game.closed : [],
    shape: game.closedLines,
    goal: game.goal,
    notes: step.better.map((line) => noteFor(line, step)),
  });
  const title = ply ? `${ply}. ${step.title}` : step.title;
  const tag = make("span", { class: `tag mark-${step.mark}` }, step.tag);
  const lookAnyway = { title: gettext("Look anyway"), url: `?ask_first=false#${ply}` };
  tell(title, step.sentences.join(" "), {
    tag: step.tag ? tag : undefined,
    game: step.may_insist ? "" : step.guarded_by,
    link: step.may_insist ? lookAnyway : step.chapter,
  });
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

// Left in the address, the reader's answer would be given again for a later game.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

function showAddress() {
  const asked = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : game.start;
  visit(Math.min(asked, game.moves.length));
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
for (const moment of moments) {
  moment.addEventListener("click", () => {
    visit(Number(moment.getAttribute("data-ply")));
    scrollTo({ top: 0 });
  });
}
onPress("why", showWhy);
practiseOnPress("retry", () => {
  const { retry_ply, retry_seat: seat, retry_level: level } = game.steps[ply];
  return { variant: game.variant, level, seat, moves: game.moves.slice(0, retry_ply) };
});
const copy = document.getElementById("copy-game");
if (copy) copyOnClick(copy, () => textToCopy(game.variant, game.moves));
addEventListener("hashchange", () => /^#\d+$/.test(location.hash) && showAddress());
showAddress();
