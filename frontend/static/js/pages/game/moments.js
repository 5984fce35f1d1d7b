/** The moments for a win, a new best and a place in the Hall of Fame. Each is drawn once. */

import { calm, svg } from "../../board/lines.js";
import { byId, make } from "../../ui/dom.js";
import { isOn } from "../../ui/settings.js";
import { playSound } from "../../ui/sound.js";
import { speak } from "./words.js";

/** @import {Table} from "./types" */

/** Milliseconds on and off. */
const VIBRATIONS = { win: [40], best: [40, 70, 40, 70, 90], fame: [30, 50, 140] };
/** The tune of a new best follows the win's. */
const WIN_TUNE_MS = 400;

/** One stroke, as a hand draws a star. */
const STAR = "M-3.6 5.2L.2-5.6 3.7 5-5.5-1.8 5.7-1.5-4.2 4.6";
const SPARKS = "M7.5-4.5l2.6-1.6M8.6 2.4l2.8.9M1.2 8.2l.3 2.8";
/** The board's corners, which no line or dot reaches. Each star is mirrored to point inwards. */
const CORNERS = [
  "translate(8 8)",
  "translate(92 8) scale(-1 1)",
  "translate(92 92) scale(-1 1) rotate(-70)",
  "translate(8 92) rotate(-70)",
];
const LOOP = "M60 6C30-1 3 14 4 37S40 72 66 67s34-30 20-47C77 9 56 3 34 9";
const RIBBONS = "M20 40l-6 20 8-4 5 7 4-19M40 40l6 20-8-4-5 7-4-19";
const PETALS = `M30 5${Array.from({ length: 12 }, (_, petal) => {
  const angle = ((petal + 1) * Math.PI) / 6;
  return `A6 6 0 0 1 ${30 + 20 * Math.sin(angle)} ${25 - 20 * Math.cos(angle)}`;
}).join("")}z`;

/** @param {string} d @param {string} [name] */
const penStroke = (d, name = "") => svg("path", { d, class: `drawn ${name}`, pathLength: 1 });

/** @param {string} name @param {string} viewBox @param {Node[]} parts */
const drawing = (name, viewBox, ...parts) =>
  svg("svg", { class: `moment ${name}`, viewBox, "aria-hidden": "true" }, ...parts);

/** @param {keyof typeof VIBRATIONS} name */
function vibrate(name) {
  // eslint-disable-next-line compat/compat -- a browser that cannot say is simply tried.
  const isAllowed = isOn("sound") && navigator.userActivation?.hasBeenActive !== false;
  // An iPhone has no vibration.
  if (isAllowed && !calm.matches) navigator.vibrate?.(VIBRATIONS[name]);
}

function drawStars() {
  const stars = CORNERS.map((transform) =>
    svg("g", { transform }, penStroke(STAR), penStroke(SPARKS, "sparks")),
  );
  return drawing("stars", "0 0 100 100", ...stars);
}

/** @param {Table} table @param {boolean} isBest @returns {Element[]} what it has drawn */
function celebrateWin(table, isBest) {
  const stars = drawStars();
  byId("board").append(stars);
  vibrate(isBest ? "best" : "win");
  if (!isBest) return [stars];
  const stamp = make("p", { class: "stamp" }, gettext("New best!"));
  const loop = drawing("loop", "0 0 100 72", penStroke(LOOP));
  stars.children[1].remove();
  byId("board").append(stamp);
  byId("best").before(loop);
  table.after(WIN_TUNE_MS, () => {
    speak(gettext("New best!"));
    if (!calm.matches) playSound("best");
  });
  return [stars, stamp, loop];
}

/** Pins a rosette with the rank beside the link to the entry. @param {number} rank */
export function celebratePlace(rank) {
  const number = svg("text", { x: 30, y: 25, class: rank > 99 ? "long" : "" }, `${rank}`);
  const parts = [penStroke(RIBBONS, "ribbons"), penStroke(PETALS, "petals"), number];
  byId("rank").prepend(drawing("rosette", "0 0 60 64", ...parts));
  vibrate("fame");
  if (!calm.matches) playSound("fame");
}

/** Celebrates each win that the player sees happen, until they leave its last position.
 * @param {Table} table
 */
export function mountMoments(table) {
  let { best } = table;
  let hasCelebrated = false;
  /** @type {Element[]} */
  let drawn = [];
  table.watch(() => {
    const { result, streak, match } = table.state;
    const seat = table.mySeat();
    const winsGame = seat !== null && ![seat, null].includes(result?.loser ?? null);
    const wins = match?.over ? seat !== null && match.winner === seat : winsGame;
    const isWon = wins && table.isOver() && table.wasLive && !table.state.void;
    if (isWon && !hasCelebrated) {
      drawn = celebrateWin(table, (streak ?? 0) > best);
      best = Math.max(best, streak ?? 0);
    }
    hasCelebrated = isWon;
    const isShown = isWon && !table.hasReplayed;
    if (!isShown) for (const each of drawn.splice(0)) each.remove();
    byId("main").classList.toggle("won", isShown);
  });
}
