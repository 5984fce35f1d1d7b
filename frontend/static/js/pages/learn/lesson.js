/** The first lesson: a line, a poison line, two things that do not count, and an endgame. */

import { allLines, along, layOut, letter, lineName } from "../../board/geometry.js";
import { canvas, svg } from "../../board/lines.js";
import { byId, fill, pageData } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { tell, tellRefusal } from "./caption.js";
import { onPress, showControls, showPips } from "./controls.js";
import { createDuel } from "./duel.js";
import { gameText, spelled, spelledLine } from "./notation.js";
import { ask, createStudyBoard, pause, reportFinished, seenFrom } from "./study.js";

/** @import {Snapshot} from "./study.js" */

const [A, B, C, D, E, F] = [0, 1, 2, 3, 4, 5];
const REPLY_MS = 500;

/** @type {Record<"crossing" | "mixed" | "endgame", Snapshot>} */
const set = pageData("page");
const board = createStudyBoard({ dots: 6, onDraw: (line) => onDraw(line) });
const points = layOut(6);
const shading = svg("polygon");
byId("board").prepend(canvas("harmless", shading));

/** @type {(line: Line) => unknown} */
let onDraw = () => {};
/** @type {() => unknown} */
let onNext = () => {};

/** @param {number} step from 1; one past the last when all is done */
function begin(step) {
  const steps = 5;
  showPips(step, steps, (each) => each < step);
  shading.removeAttribute("points");
  const isOver = step > steps;
  showControls({ play: isOver, more: isOver, next: false, leave: !isOver });
}

/** @param {() => unknown} next */
function offer(next) {
  onNext = next;
  showControls({ next: true });
  byId("next").focus({ preventScroll: true });
}

/** Blue's answer: a free line that keeps clear of some dots or lines.
 * @param {(Line | Move)[]} avoided @param {number[]} dots @returns {Line}
 */
function answer(avoided, dots = []) {
  const names = avoided.map(lineName);
  const open = allLines(6).filter((line) => !names.includes(lineName(line)));
  return open.filter((line) => !line.some((dot) => dots.includes(dot))).at(-2) ?? open[0];
}

function firstLine() {
  begin(1);
  board.show({ lines: [], active: true });
  tell(
    gettext("Draw a line"),
    gettext("Tap any dot and then another, or drag between them. On a keyboard, type two letters."),
  );
  onDraw = async (line) => {
    playSound("mine");
    board.show({ lines: [[...line, 0]] });
    await pause(REPLY_MS);
    playSound("theirs");
    secondLine(line, answer([line], line));
  };
}

/** @param {Line} first @param {Line} reply */
function secondLine(first, reply) {
  /** @type {Move[]} */
  const lines = [
    [...first, 0],
    [...reply, 1],
  ];
  const ends = { one: letter(Math.min(...first)), other: letter(Math.max(...first)) };
  const wait = () => board.show({ lines, latest: [reply], active: true });
  begin(2);
  wait();
  tell(
    gettext("You take turns"),
    fill(
      gettext("Blue has answered. Now draw another line that starts at %(one)s or %(other)s."),
      ends,
    ),
  );
  onDraw = async (line) => {
    if (!line.some((dot) => first.includes(dot))) {
      const text = gettext("That line is fine, but for now start from %(one)s or %(other)s.");
      return tell(gettext("Make your lines meet"), fill(text, ends));
    }
    playSound("mine");
    board.show({ lines: [...lines, [...line, 0]] });
    try {
      const moves = [first, reply, line];
      /** @type {Snapshot} */
      const met = await ask("position", { moves: gameText(moves) });
      moves.push(answer([...moves, ...met.poison[0]]));
      const next = ask("position", { moves: gameText(moves) });
      poisonLine((await Promise.all([next, pause(REPLY_MS)]))[0]);
    } catch (error) {
      wait();
      tellRefusal(error);
    }
  };
}

/** @param {Snapshot} position */
function poisonLine(position) {
  const [poison] = position.poison[0];
  const values = { line: spelledLine(poison), dot: letter(poison[0]) };
  board.show({
    ...seenFrom(position, 0),
    active: true,
    notes: [{ line: poison, tone: "bad", label: gettext("poison") }],
  });
  tell(
    fill(gettext("%(line)s is now poison"), values),
    fill(
      gettext(
        "It would close a triangle of your colour, and that loses. Tap %(dot)s to see the warning.",
      ),
      values,
    ),
  );
  offer(crossing);
  onDraw = async (line) => {
    const name = { line: spelledLine(line) };
    if (lineName(line) !== lineName(poison)) {
      const text = gettext("It closes no triangle of yours. Only the marked line does.");
      return tell(fill(gettext("%(line)s would be safe"), name), text);
    }
    const moves = gameText([...position.moves, line]);
    /** @type {Snapshot | undefined} */
    const lost = await ask("position", { moves }).catch(tellRefusal);
    if (!lost || onNext !== crossing || byId("next").hidden) return;
    playSound("lose");
    board.show(seenFrom(lost, 0));
    const text = gettext("Three dots, all joined in your colour. Make Blue do that first!");
    tell(gettext("That is how you lose"), text, { tone: "bad" });
  };
}

/**
 * A step in which one given line makes something that only looks like a losing triangle.
 * @param {Snapshot} position @param {Line} wanted @param {{x: number, y: number}[]} corners
 * @param {{task: [string, string], moral: [string, string], next: () => void}} words
 */
function falseAlarm(position, wanted, corners, { task, moral, next }) {
  const view = seenFrom(position, 0);
  board.release();
  board.show({ ...view, active: true, notes: [{ line: wanted, tone: "good" }] });
  tell(...task);
  onDraw = (line) => {
    if (lineName(line) !== lineName(wanted)) {
      const text = gettext("For this step, draw the marked line, %(line)s.");
      return tell(task[0], fill(text, { line: spelledLine(wanted) }));
    }
    playSound("mine");
    board.show({ lines: [...view.lines, [...line, 0]] });
    shading.setAttribute("points", corners.map(({ x, y }) => `${x},${y}`).join(" "));
    tell(...moral, { tone: "good" });
    offer(next);
  };
}

function crossing() {
  begin(3);
  const corners = [points[A], along(points, [A, C], 0.5), along(points, [A, D], 0.5)];
  falseAlarm(set.crossing, [B, E], corners, {
    task: [gettext("What about crossings?"), gettext("Draw B–E, right across your own two lines.")],
    moral: [
      gettext("Crossings don’t count"),
      gettext("That looks like an orange triangle, but only dots can be corners. You are safe."),
    ],
    next: mixed,
  });
}

function mixed() {
  begin(4);
  falseAlarm(set.mixed, [A, F], [points[A], points[D], points[F]], {
    task: [gettext("And mixed colours?"), gettext("Draw A–F to close the triangle A–D–F.")],
    moral: [
      gettext("Mixed triangles don’t count"),
      gettext("One side is Blue’s, so it is harmless. Only three sides of your own can lose."),
    ],
    next: endgame,
  });
}

function endgame() {
  begin(5);
  /** @type {[string, string]} */
  const prompt = [
    gettext("Now win a game"),
    gettext("Five lines are left, and only one of them is safe for Blue. Take it first!"),
  ];
  const duel = createDuel(board, set.endgame, {
    prompt,
    onPhase(phase, end) {
      showControls({ retry: phase === "refuted", leave: true });
      if (phase === "refuted") {
        const hint = gettext("Blue’s only safe line is %(line)s. Draw it yourself.");
        prompt[1] = fill(hint, { line: spelled([C, D]) });
      }
      if (phase !== "won") return;
      begin(6);
      reportFinished("lesson", end.text);
      const text = gettext("Blue had only poison left and closed %(shape)s. You know the game!");
      tell(gettext("You win!"), fill(text, { shape: spelled(end.closed) }), { tone: "good" });
    },
  });
  onDraw = duel.draw;
  onPress("retry", duel.choose);
  duel.choose();
}

onPress("next", () => onNext());
firstLine();
