/** A board that only shows: one SVG of its drawn lines, so that a page can hold dozens. */

import { cornersOf, curve, isLarge, layOut, sidesOf } from "./geometry.js";
import { svg } from "./lines.js";

/** @typedef {Pick<import("./board.js").View, "lines" | "latest" | "losing" | "shape">} View */

/** Fills `element`, at its width. Needs only the shared sheet.
 * @param {HTMLElement} element @param {{dots: number}} options
 */
export function createSmallBoard(element, { dots }) {
  const points = layOut(dots);
  const [inside, halo] = [
    svg("polygon", { fill: "var(--danger)", "fill-opacity": 0.25 }),
    svg("path"),
  ];
  const ink = svg("g");
  const picture = svg(
    "svg",
    { class: "diagram", viewBox: "0 0 100 100", "aria-hidden": "true" },
    inside,
    halo,
    ink,
    ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: isLarge(dots) ? 2.2 : 4.5 })),
  );
  halo.classList.add("halo");
  if (isLarge(dots)) picture.style.setProperty("--weight", "0.7px");
  element.replaceChildren(picture);
  /** @type {string[]} */
  let inked = [];

  return {
    /** Keeps the lines that are already there, so a move adds one element. @param {View} view */
    show(view) {
      const { lines, latest = [], losing = [] } = view;
      const sides = sidesOf(view);
      inside.setAttribute("points", cornersOf(points, losing, sides));
      const lit = losing.length ? sides : latest;
      halo.setAttribute("d", lit.map((line) => curve(points, line)).join(""));
      const wanted = lines.map(String);
      if (inked.some((line, ply) => line !== wanted[ply])) ink.replaceChildren();
      for (const move of lines.slice(ink.childElementCount)) {
        ink.append(svg("path", { class: `stroke pen-${move[2]}`, d: curve(points, move) }));
      }
      inked = wanted;
    },
    destroy: () => picture.remove(),
  };
}
