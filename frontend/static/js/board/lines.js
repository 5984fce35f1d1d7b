/** The SVG under the dots: guides, ink, highlights and notes. */

import { allLines, cornersOf, curve, lineName, sidesOf } from "./geometry.js";

/** @import {Note, View} from "./board.js" */
/** @import {Point} from "./geometry.js" */

const DRAW_MS = 200;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} name @param {Node[]} children */
export const canvas = (name, ...children) =>
  svg("svg", { class: name, viewBox: "0 0 100 100", "aria-hidden": "true" }, ...children);

/** Replays a CSS animation. @param {Element} element @param {string} name */
export function pulse(element, name) {
  element.classList.add(name);
  setTimeout(() => element.classList.remove(name), 450);
}

/** @param {Point[]} points @param {import("./board.js").Options["drawLabels"]} drawLabels */
export function createLines(points, drawLabels) {
  const [under, guides, inks, bands] = [svg("g"), svg("g"), svg("g"), svg("g")];
  const labels = svg("g", { class: "labels" });
  const paths = new Map(
    allLines(points.length).map((line) => {
      const path = svg("path", { d: curve(points, line) });
      guides.append(path);
      return [lineName(line), { line, path }];
    }),
  );
  let highlights = "";
  let isFirstView = true;

  /** @param {SVGElement} path @param {number} from the dot that the pen starts at */
  function drawIn(path, from) {
    path.style.transformOrigin = `${points[from].x}px ${points[from].y}px`;
    path.animate({ scale: [0, 1] }, { duration: DRAW_MS, easing: "ease-out" });
  }

  /** @param {View} view @param {(Line | Move)[]} sides */
  function highlight(view, sides) {
    const losing = view.losing ?? [];
    const lit = losing.length ? sides : (view.latest ?? []);
    const wanted = `${losing}/${lit.map(lineName)}`;
    // Built again only on a change, or the flash would start over at every redraw.
    if (wanted === highlights) return;
    highlights = wanted;
    const kind = losing.length ? "halo losing" : "halo";
    under.replaceChildren(
      ...lit.map((line) => svg("path", { class: kind, d: curve(points, line) })),
    );
    const corners = cornersOf(points, losing, sides);
    if (corners) under.prepend(svg("polygon", { class: "losing-shape", points: corners }));
  }

  /** @param {Note} note */
  const drawBand = ({ line, tone }) =>
    svg("path", { class: `note ${tone}`, d: curve(points, line) });

  return {
    element: canvas("lines", under, guides, inks, bands, labels),

    /**
     * @param {View} view @param {Map<string, Move>} drawn @param {Set<string>} poison
     * @param {number | null} held
     */
    show(view, drawn, poison, held) {
      const latest = new Set((view.latest ?? []).map(lineName));
      const sides = sidesOf(view);
      for (const [name, { line, path }] of paths) {
        const move = drawn.get(name);
        const classes = [
          move ? `ink stroke pen-${move[2]}` : poison.has(name) ? "guide" : "guide safe",
          held !== null && line.includes(held) && "near",
          latest.has(name) && "latest",
          sides.some((side) => lineName(side) === name) && "losing",
          path.classList.contains("refused") && "refused",
        ];
        const wanted = classes.filter(Boolean).join(" ");
        if (path.getAttribute("class") !== wanted) path.setAttribute("class", wanted);
        const layer = move ? inks : guides;
        if (path.parentNode === layer) continue;
        layer.append(path);
        if (move && !isFirstView && !calm.matches) drawIn(path, move[0]);
      }
      highlight(view, sides);
      const notes = view.notes ?? [];
      bands.replaceChildren(...notes.filter((note) => note.tone).map(drawBand));
      if (drawLabels) labels.replaceChildren(...drawLabels(points, notes));
      isFirstView = false;
    },

    /** @param {Line} line */
    refuse(line) {
      const taken = paths.get(lineName(line));
      if (taken) pulse(taken.path, "refused");
    },
  };
}
