/** A board of any size. It knows no rules: it shows a view, and reports the lines people draw. */

import { curve, isLarge, layOut, letter, lineName } from "./geometry.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { canvas, createLines, pulse, svg } from "./lines.js";

/** @typedef {Schema["Note"]} Note */

/**
 * @typedef {object} View
 * @property {Move[]} lines each two dots and a pen: 0 solid orange, 1 dashed blue, 2 dotted green
 * @property {boolean} [active] whether a line may be drawn now
 * @property {number} [pen] the pen that would draw it
 * @property {Line[]} [poison] lines that would complete the shape, marked while one end is held
 * @property {string} [goal] with "make", completing the shape wins, and is marked as a good thing
 * @property {(Line | Move)[]} [latest] lines that glow
 * @property {number[]} [losing] the dots of the shape that flashes
 * @property {Line[]} [shape] its sides, unless they are all the lines among those dots
 * @property {Note[]} [notes]
 * @property {Move | null} [proposal] a line that waits to be confirmed
 * @property {{dot: number, pen: number} | null} [heldElsewhere] the dot another player holds; pen 3
 *   is a pencil, for when their colour is not known
 * @property {boolean} [safeOnly] fade the ink, and show the free lines that are not poison
 */

/**
 * @typedef {object} Options
 * @property {number} dots
 * @property {(line: Line) => void} [onDraw] the dots come in the order they were chosen. A board
 *   without this only shows, and takes no pointers or keys.
 * @property {(dot: number | null) => void} [onPick]
 * @property {(line: Line) => void} [onTaken] someone tried a line that is already drawn
 * @property {(text: string) => void} [say] for a screen reader
 * @property {typeof import("./labels.js").drawLabels} [drawLabels] without it, notes show no label
 */

const PEN_COLOURS = ["var(--orange)", "var(--blue)", "var(--green)", "var(--pencil)"];

/** @param {number} pen */
export const penName = (pen) => [gettext("Orange"), gettext("Blue"), gettext("Green")][pen];

/** @param {HTMLElement} element an empty element of class `board` @param {Options} options */
export function createBoard(element, options) {
  const points = layOut(options.dots);
  const lines = createLines(points, options.drawLabels);
  const preview = svg("path");
  const dots = points.map(({ x, y }, dot) => {
    const button = document.createElement("button");
    button.type = "button";
    button.dataset.dot = `${dot}`;
    button.style.left = `${x}%`;
    button.style.top = `${y}%`;
    const face = button.appendChild(document.createElement("span"));
    face.setAttribute("translate", "no");
    face.append(letter(dot));
    return button;
  });
  element.classList.toggle("large", isLarge(options.dots));
  element.replaceChildren(lines.element, canvas("sketch", preview), ...dots);

  /** @type {View} */
  let view = { lines: [] };
  /** @type {Map<string, Move>} */
  let drawn = new Map();
  /** @type {Set<string>} */
  let poison = new Set();
  /** @type {number | null} */
  let held = null;
  /** @type {number | null} */
  let aimed = null;

  /** @param {number} a @param {number} b */
  function lineState(a, b) {
    const name = lineName([a, b]);
    return a === b ? "held" : drawn.has(name) ? "taken" : poison.has(name) ? "danger" : "free";
  }

  /** @param {number} from @param {string} wanted */
  const dotsThatAre = (from, wanted) =>
    [...dots.keys()].filter((to) => lineState(from, to) === wanted);

  /** @param {number} dot */
  function describe(dot) {
    const values = { dot: letter(dot), held: letter(held ?? 0), pen: "" };
    const move = held === null ? undefined : drawn.get(lineName([held, dot]));
    if (move) values.pen = penName(move[2]);
    const text = {
      idle: gettext("Dot %(dot)s"),
      held: gettext("Dot %(dot)s, held"),
      free: gettext("Dot %(dot)s, free from %(held)s"),
      taken: gettext("Dot %(dot)s, already joined to %(held)s in %(pen)s"),
      danger:
        view.goal === "make"
          ? gettext("Dot %(dot)s, the line from %(held)s wins")
          : gettext("Dot %(dot)s, danger: the line from %(held)s loses"),
    }[held === null ? "idle" : lineState(held, dot)];
    return interpolate(text, values, true);
  }

  function render() {
    lines.show(view, drawn, poison, held);
    const share = drawn.size / ((options.dots * (options.dots - 1)) / 2);
    const states = {
      active: view.active,
      holding: held !== null,
      "safe-only": view.safeOnly,
      ended: view.losing?.length,
      making: view.goal === "make",
      sparse: share < 0.2,
      crowded: share > 0.45,
    };
    for (const [name, on] of Object.entries(states)) element.classList.toggle(name, Boolean(on));
    const pen = view.heldElsewhere?.pen ?? view.pen ?? 0;
    element.style.setProperty("--holder", PEN_COLOURS[pen]);
    const marksSpent = isLarge(options.dots) && held === null && (view.active || view.safeOnly);
    dots.forEach((button, dot) => {
      const classes = [
        "dot",
        held !== null && lineState(held, dot),
        marksSpent && !dotsThatAre(dot, "free").length && "spent",
        view.heldElsewhere?.dot === dot && "held-elsewhere",
        view.losing?.includes(dot) && "losing",
        button.classList.contains("refused") && "refused",
      ];
      button.className = classes.filter(Boolean).join(" ");
      button.setAttribute("aria-label", describe(dot));
      button.setAttribute("aria-disabled", `${!view.active}`);
    });
    aim(null, null);
  }

  /** @param {import("./geometry.js").Point | null} at @param {number | null} dot */
  function aim(at, dot) {
    const snapped = held !== null && dot !== null && dot !== held ? dot : null;
    if (aimed !== null && aimed !== snapped) dots[aimed].classList.remove("aimed");
    if (snapped !== null) dots[snapped].classList.add("aimed");
    aimed = snapped;
    const proposal = held === null && view.proposal;
    let path = proposal ? curve(points, proposal) : "";
    if (held !== null && snapped !== null) {
      path = lineState(held, snapped) === "taken" ? "" : curve(points, [held, snapped]);
    } else if (held !== null && at) path = `M${points[held].x} ${points[held].y}L${at.x} ${at.y}`;
    const pen = proposal ? proposal[2] : (view.pen ?? 0);
    preview.setAttribute("class", `preview stroke pen-${pen}${snapped === null ? "" : " snapped"}`);
    preview.setAttribute("d", path);
  }

  /** @param {number} dot */
  function describeHold(dot) {
    const list = (/** @type {string} */ kind) => dotsThatAre(dot, kind).map(letter).join(", ");
    const values = { dot: letter(dot), free: list("free"), danger: list("danger") };
    const choices =
      view.goal === "make"
        ? [
            values.danger && gettext("Joining it to %(danger)s wins."),
            values.free && gettext("Free to join: %(free)s."),
          ]
        : [
            values.free ? gettext("Safe to join: %(free)s.") : gettext("It has no safe line."),
            values.danger && gettext("Danger: joining it to %(danger)s loses."),
          ];
    const sentences = [gettext("Holding %(dot)s."), ...choices];
    return interpolate(sentences.filter(Boolean).join(" "), values, true);
  }

  /** @param {number | null} dot */
  function choose(dot) {
    if (!view.active || (held === null && dot === null)) return;
    const from = held;
    held = from === null ? dot : null;
    if (from !== null && dot !== null && dot !== from && lineState(from, dot) !== "taken") {
      options.onDraw?.([from, dot]);
      return render();
    }
    options.onPick?.(held);
    render();
    if (held !== null) options.say?.(describeHold(held));
    else if (from === null || dot === null || dot === from) options.say?.(gettext("Let go."));
    else {
      lines.refuse([from, dot]);
      pulse(dots[dot], "refused");
      options.onTaken?.([from, dot]);
    }
  }

  // Until it has been drawn, every line is a black shape.
  render();

  const lifetime = new AbortController();
  if (options.onDraw) {
    const input = { held: () => held, choose, aim };
    listenToPointers(element, points, input, lifetime.signal);
    listenToKeys(element, dots, input, lifetime.signal);
  }

  return {
    /** @param {View} next */
    show(next) {
      view = next;
      drawn = new Map(view.lines.map((move) => [lineName(move), move]));
      poison = new Set((view.poison ?? []).map(lineName));
      if (!view.active) held = null;
      render();
    },
    /** Lets go of the held dot, without reporting it. */
    release() {
      held = null;
      render();
    },
    held: () => held,
    destroy() {
      lifetime.abort();
      element.replaceChildren();
    },
  };
}
