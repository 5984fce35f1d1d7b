/** A review's picture of the whole game: who was winning, or how the safe lines ran out. */

import { svg } from "../../board/lines.js";
import { make } from "../../ui/dom.js";

/** @typedef {{safe: number[], winner: number | null, is_drawn: boolean, mark: string}} Point */

/** A cell for each step: its bar stands up for Orange, hangs down for Blue, and lies flat in a draw.
 * @param {HTMLElement} element @param {Point[]} steps @param {number[]} sides for each seat
 * @returns {(ply: number) => void} moves the cursor
 */
export function drawStrip(element, steps, sides) {
  const cells = steps.map(({ winner, is_drawn, mark }) => {
    const unwon = is_drawn ? "drawn" : "withheld";
    const side = winner === null ? unwon : `winner-${sides[winner]}`;
    const cell = make("div", { class: `cell ${side}`, "aria-hidden": "true" }, make("span"));
    if (mark === "threw" || mark === "loose") cell.classList.add("turning", `mark-${mark}`);
    return cell;
  });
  element.className = "strip";
  element.replaceChildren(...cells);
  return (ply) => {
    for (const [index, cell] of cells.entries()) cell.classList.toggle("current", index === ply);
  };
}

/** A curve for each colour, on a square-root scale, since the last few lines decide the game.
 * @param {HTMLElement} element @param {Point[]} steps @param {number[]} pens
 * @returns {(ply: number) => void} moves the cursor
 */
export function drawChart(element, steps, pens) {
  const most = steps[0].safe[0];
  const x = (/** @type {number} */ ply) => (100 * ply) / Math.max(1, steps.length - 1);
  const y = (/** @type {number} */ count) => 100 - 100 * Math.sqrt(count / most);
  const curves = pens.map((pen, colour) => {
    const points = steps.map(({ safe }, ply) => `${x(ply)},${y(safe[colour])}`);
    return svg("polyline", { class: `stroke pen-${pen}`, points: points.join(" ") });
  });
  const ticks = [...[0, 10, 50].filter((at) => at < most), most];
  const rules = svg("path", { class: "rules", d: ticks.map((at) => `M0 ${y(at)}H100`).join("") });
  const labels = ticks.map((at) => {
    const label = make("span", { "aria-hidden": "true" }, `${at}`);
    label.style.top = `${y(at)}%`;
    return label;
  });
  const cursor = svg("path", { class: "cursor" });
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  element.className = "chart";
  element.replaceChildren(svg("svg", frame, rules, ...curves, cursor), ...labels);
  return (ply) => cursor.setAttribute("d", `M${x(ply)} 0V100`);
}
