/** The labels of a board's notes. Only the teaching pages have any. */

import { along } from "./geometry.js";
import { svg } from "./lines.js";

/** By the board's dots and then by a line's span: how far along it, clockwise, a label is clearest.
 * @type {Record<number, number[]>}
 */
const SPOTS = {
  4: [0.5, 0.28],
  5: [0.5, 0.24],
  6: [0.5, 0.215, 0.38],
  7: [0.5, 0.39, 0.28],
  8: [0.5, 0.36, 0.5, 0.21],
};

/** How far from its lower dot a line's label goes. @param {number} dots @param {Line} line */
export function clearSpot(dots, [a, b]) {
  const span = Math.abs(a - b);
  const spot = SPOTS[dots]?.[Math.min(span, dots - span) - 1] ?? 0.5;
  // The labels of six dots' three diagonals would touch if they were all on one side.
  const isTurned = 2 * span > dots || (dots === 6 && span === 3 && Math.min(a, b) % 2);
  return isTurned ? 1 - spot : spot;
}

/** @param {import("./geometry.js").Point[]} points @param {Schema["Note"][]} notes */
export const drawLabels = (points, notes) =>
  notes.flatMap(({ line, tone, label }) => {
    if (!label) return [];
    const { x, y } = along(points, line, clearSpot(points.length, line));
    const width = 3.2 + 1.9 * label.replace(/\p{sc=Han}/gu, "xx").length;
    const pill = svg("rect", { x: x - width / 2, y: y - 2.55, width, height: 5.1, rx: 2.55 });
    return svg("g", { class: tone ?? "" }, pill, svg("text", { x, y }, label));
  });
