/** A chapter of the course: worked examples and exercises. The server words and judges them. */

import { lineName } from "../../board/geometry.js";
import { announce, byId, fill, pageData } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { tell, tellRefusal } from "./caption.js";
import { enable, onPress, showControls, showPips } from "./controls.js";
import { createDuel } from "./duel.js";
import { gameText, spelled, spelledLine } from "./notation.js";
import { createPictureBoard } from "./pictures.js";
import { resendSaves, saveProgress, unsentSaves } from "./saves.js";
import { keepAddress } from "./stepper.js";
import { ask } from "./study.js";

/** @import {Picture} from "./pictures.js" */

/** @typedef {Schema["StepAnswer"]} Step */

/** @type {{chapter: string, steps: number, exercises: number[], solved: number[]}} */
const page = pageData("page");
const { chapter } = page;
const unsent = unsentSaves().filter(({ body }) => body.chapter === chapter);
const solved = new Set([...page.solved, ...unsent.map(({ body }) => body.number)]);
const board = createPictureBoard({ dots: 6, onDraw });

let number = 1;
/** @type {Step | null} */
let step = null;
/** @type {ReturnType<typeof createDuel> | null} */
let duel = null;
/** @type {Line[]} */
let marks = [];
/** Grows whenever the board is taken over, so that a late answer is dropped. */
let scene = 0;

/** @param {"waiting" | "asking" | "wrong" | "done"} phase */
function showPhase(phase) {
  const isLast = number === page.steps;
  showControls({
    reveal: phase === "asking",
    check: phase === "asking" && step?.answer_by === "mark",
    retry: phase === "wrong",
    next: phase === "done" && !isLast,
    onward: phase === "done" && isLast,
    skip: phase !== "done" && !isLast,
  });
  enable("back", number > 1);
  showPips(number, page.steps, (each) =>
    page.exercises.includes(each) ? solved.has(each) : each < Math.max(number, ...solved),
  );
}

/** @param {string} solution */
function recordSolved(solution) {
  solved.add(number);
  saveProgress("course", { chapter, number, solution });
  showPhase("done");
}

function pose() {
  if (!step) return open(number);
  scene++;
  if (duel) return duel.choose();
  const { position, picture, answer_by } = step;
  // The board's own warnings would give away which lines to mark.
  const poison = answer_by === "draw" ? position.poison[position.turn ?? 0] : [];
  board.release();
  board.showPicture(picture, { active: answer_by !== null, poison });
  if (answer_by === "mark") board.mark(marks);
  showPhase(answer_by ? "asking" : "done");
}

/** @param {Line[]} lines */
async function check(lines) {
  const own = ++scene;
  const isMarking = step?.answer_by === "mark";
  try {
    /** @type {Schema["Checked"]} */
    const { right, picture } = await ask("course/check", {
      chapter,
      number,
      lines: gameText(lines),
    });
    if (own !== scene) return;
    playSound(right ? "win" : "refused");
    if (isMarking && !right) return tell(picture.title, picture.text, { tone: "bad" });
    board.showPicture(picture, { latest: isMarking ? [] : lines });
    if (right) recordSolved(gameText(lines));
    else showPhase("wrong");
  } catch (error) {
    if (own !== scene) return;
    pose();
    tellRefusal(error);
  }
}

/** @param {Line} line */
function toggle(line) {
  const others = marks.filter((each) => lineName(each) !== lineName(line));
  const isNew = others.length === marks.length;
  marks = isNew ? [...marks, line] : others;
  pose();
  const text = isNew ? gettext("%(line)s is marked.") : gettext("%(line)s is no longer marked.");
  announce(fill(text, { line: spelledLine(line) }));
}

/** @param {Line} line */
function onDraw(line) {
  if (duel) return duel.draw(line);
  if (!step) return;
  playSound("mine");
  if (step.answer_by === "mark") return toggle(line);
  board.showPicture(step.picture, { lines: [...step.picture.lines, [...line, 0]] });
  check([line]);
}

/** @param {Step} endgame */
function duelFor({ position, picture }) {
  return createDuel(board, position, {
    prompt: [picture.title, picture.text],
    onPhase(phase, end) {
      if (phase !== "won") return showPhase(phase === "refuted" ? "wrong" : "asking");
      const text = gettext("Blue ran out of safe lines and had to close %(shape)s.");
      tell(gettext("You win!"), fill(text, { shape: spelled(end.closed) }), { tone: "good" });
      recordSolved(end.text);
    },
  });
}

/** @param {number} wanted */
async function open(wanted) {
  const own = ++scene;
  duel?.stop();
  [number, step, duel, marks] = [wanted, null, null, []];
  keepAddress(`#${number}`);
  board.show({ lines: [] });
  showPhase("waiting");
  try {
    /** @type {Step} */
    const answer = await ask("course/step", { chapter, number });
    if (own !== scene) return;
    step = answer;
    duel = step.answer_by === "play" ? duelFor(step) : null;
    pose();
    // Someone who pressed Next by keyboard can press Enter again on an example.
    if (!step.answer_by && document.activeElement === byId("caption")) {
      byId("next").focus({ preventScroll: true });
    }
  } catch (error) {
    if (own !== scene) return;
    showPhase("wrong");
    tellRefusal(error);
  }
}

function reveal() {
  if (duel) return duel.reveal();
  if (!step) return;
  scene++;
  board.showPicture(step.solution);
  showPhase("wrong");
}

/** The step in the address, or else the one after the last exercise solved in order. */
function firstStep() {
  const asked = Number(location.hash.slice(1));
  if (Number.isInteger(asked) && asked >= 1 && asked <= page.steps) return asked;
  const unsolved = page.exercises.findIndex((each) => !solved.has(each));
  return unsolved > 0 ? page.exercises[unsolved - 1] + 1 : 1;
}

onPress("back", () => open(number - 1));
onPress("next", () => open(number + 1));
onPress("skip", () => open(number + 1));
onPress("check", () => check(marks));
onPress("retry", pose);
onPress("reveal", reveal);
addEventListener("hashchange", () => /^#\d+$/.test(location.hash) && open(firstStep()));
resendSaves();
open(firstStep());
