/** A board that only shows: one SVG of its drawn lines, so that a page can hold dozens. */

import { curve, layOut } from "./geometry.js";
import { svg } from "./lines.js";

/** @typedef {Pick<import("./board.js").View, "lines" | "latest" | "losing">} View */

/** Fills `element`, at its width. Needs only base.css.
 * @param {HTMLElement} element @param {{dots: number}} options
 */
export function createSmallBoard(element, { dots }) {
  const points = layOut(dots);
  const isLarge = dots > 6;
  const ink = svg("g");
  const picture = svg(
    "svg",
    { class: "diagram", viewBox: "0 0 100 100", "aria-hidden": "true" },
    ink,
    ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: isLarge ? 2.2 : 4.5 })),
  );
  if (isLarge) picture.style.setProperty("--weight", "0.7px");
  element.replaceChildren(picture);
  let shown = "";

  /** @param {string} classes @param {Line | Move} line */
  const path = (classes, line) => svg("path", { class: classes, d: curve(points, line) });

  return {
    /** @param {View} view */
    show({ lines, latest = [], losing = [] }) {
      const wanted = `${lines}/${latest}/${losing}`;
      if (wanted === shown) return;
      shown = wanted;
      const corners = losing.map((dot) => `${points[dot].x},${points[dot].y}`).join(" ");
      ink.replaceChildren(
        ...(losing.length
          ? [svg("polygon", { points: corners, fill: "var(--danger)", opacity: 0.25 })]
          : latest.map((line) => path("halo", line))),
        ...lines.map((move) => path(`stroke pen-${move[2]}`, move)),
      );
    },
    destroy: () => picture.remove(),
  };
}
