/** A board that also shows the course's pictures: the small board, allowed sets and marks. */

import { curve, layOut, lineName } from "../../board/geometry.js";
import { canvas, svg } from "../../board/lines.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { tell } from "./caption.js";
import { spelledLine } from "./notation.js";
import { createStudyBoard } from "./study.js";

/** @import {View} from "./study.js" */
/** @typedef {Schema["AllowedSet"]} AllowedSet */
/** @typedef {Schema["Picture"]} Picture */

/** The sets that do not fit in their row are counted on a button, which scrolls on to them. */
function pageThroughSets() {
  const [row, more] = [byId("set-list"), byId("more-sets")];

  /** @param {Element} set */
  function isInView(set) {
    const [outer, inner] = [row, set].map((each) => each.getBoundingClientRect());
    return inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  }

  /** Those past the last one in view. */
  function setsAhead() {
    const sets = [...row.children];
    return sets.slice(sets.findLastIndex(isInView) + 1);
  }

  function label() {
    const count = setsAhead().length;
    const text = count
      ? ngettext("Show %(count)s more set", "Show %(count)s more sets", count)
      : gettext("Back to the first sets");
    setText(more, count ? `+${count}` : "↺");
    more.setAttribute("aria-label", fill(text, { count }));
  }

  function fit() {
    more.hidden = true;
    more.hidden = row.scrollWidth <= row.clientWidth;
    label();
  }

  more.addEventListener("click", () => {
    (setsAhead()[0] ?? row.children[0]).scrollIntoView({ block: "nearest", inline: "start" });
  });
  row.addEventListener("scroll", label);
  addEventListener("resize", fit);
  return () => {
    row.scrollLeft = 0;
    fit();
  };
}

/** @param {import("../../board/board.js").Options} options */
export function createPictureBoard(options) {
  const board = createStudyBoard(options);
  const points = layOut(options.dots);
  const shading = svg("polygon", { class: "small-board" });
  const fitSets = pageThroughSets();
  const bands = svg("g");
  byId("board").prepend(canvas("pictures", shading, bands));

  /** @param {string} classes @param {(Line | Move)[]} lines */
  const paths = (classes, lines) =>
    lines.map((line) => svg("path", { class: classes, d: curve(points, line) }));

  /** @param {number[]} dots none, for the whole board */
  function shade(dots) {
    shading.setAttribute(
      "points",
      dots.map((dot) => `${points[dot].x},${points[dot].y}`).join(" "),
    );
    for (const [dot, button] of byId("board").querySelectorAll(".dot").entries()) {
      button.toggleAttribute("data-outside", dots.length > 0 && !dots.includes(dot));
    }
  }

  /** A little board that lays its set over the large one. @param {AllowedSet} set */
  function setButton({ pen, lines }) {
    const picture = svg(
      "svg",
      { class: "diagram", viewBox: "0 0 100 100", "aria-hidden": "true" },
      ...paths(`stroke pen-${pen}`, lines),
      ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 6 })),
    );
    const label = lines.map(spelledLine).join(", ");
    const attributes = { type: "button", "aria-label": label, "aria-pressed": "false" };
    const button = make("button", attributes, picture);
    button.addEventListener("click", () => {
      for (const each of byId("set-list").children) {
        each.setAttribute("aria-pressed", `${each === button}`);
      }
      bands.replaceChildren(...paths(`band pen-${pen}`, lines));
    });
    return button;
  }

  /** @param {AllowedSet[]} sets @param {string} title */
  function list(sets, title) {
    const buttons = sets.map(setButton);
    bands.replaceChildren();
    setText(byId("sets-title"), title);
    byId("set-list").replaceChildren(...buttons);
    byId("sets").classList.toggle("filled", sets.length > 0);
    fitSets();
    return buttons;
  }

  return {
    release: board.release,

    /** @param {View} view */
    show(view) {
      board.show(view);
      shade([]);
      list([], "");
    },

    /** @param {Picture} picture @param {Partial<View>} more */
    showPicture(
      { title, text, lines, tone, notes = [], dots = [], sets = [], sets_title = "" },
      more = {},
    ) {
      const drawn = lines.map(lineName);
      // A band would muddy the ink, so a drawn line keeps only its label.
      const shown = notes.map((note) =>
        drawn.includes(lineName(note.line)) ? { ...note, tone: undefined } : note,
      );
      board.show({ lines, notes: shown, ...more });
      shade(dots);
      const [first] = list(sets, sets_title);
      // Under counts, a set would be one thing too many until it is asked for.
      if (!notes.length) first?.click();
      tell(title, text, { tone });
    },

    /** @param {Line[]} lines */
    mark: (lines) => bands.replaceChildren(...paths("band marked", lines)),
  };
}
