/** Labels for every free line of six dots at once, each placed where no other line passes. */

import { along, layOut } from "../../board/geometry.js";
import { canvas, svg } from "../../board/lines.js";

const points = layOut(6);

/** How far along a line its label sits. A short diagonal's middle lies on a long one.
 * @param {Line} line the smaller dot first
 */
function clearSpot([a, b]) {
  const spots = { 2: 0.215, 3: a % 2 ? 0.62 : 0.38, 4: 0.785 };
  return spots[/** @type {2 | 3 | 4} */ (b - a)] ?? 0.5;
}

/** @param {import("./study.js").Note} note */
function drawLabel({ line, tone, label = "" }) {
  const { x, y } = along(points, line, clearSpot(line));
  const width = 3.2 + 1.9 * label.length;
  const pill = svg("rect", { x: x - width / 2, y: y - 2.55, width, height: 5.1, rx: 2.55 });
  return svg("g", { class: `note ${tone ?? ""}` }, pill, svg("text", { x, y }, label));
}

/** Lays a layer over a board's lines, and returns the function that fills it.
 * @param {HTMLElement} board
 */
export function createLabels(board) {
  const layer = canvas("labels");
  board.querySelector(".lines")?.after(layer);
  return (/** @type {import("./study.js").Note[]} */ notes) =>
    layer.replaceChildren(...notes.map(drawLabel));
}
