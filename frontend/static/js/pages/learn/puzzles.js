/** The daily puzzle and the endless run. */

import { copyOnClick, shareOnClick } from "../../ui/copy.js";
import { byId, fill, pageData } from "../../ui/dom.js";
import { noteDailySolved, ownDay, trustClock } from "../../ui/own-day.js";
import { recall, remember } from "../../ui/settings.js";
import { askOnAnyLine, prepareForAnyLine, progressOnAnyLine } from "./any-line.js";
import { dayName, showCalendar, watchMidnight } from "./calendar.js";
import { tell, tellRefusal } from "./caption.js";
import { onPress, radios, showControls } from "./controls.js";
import { createDuel } from "./duel.js";
import { withSave } from "./kept-progress.js";
import { analysisAddress, spelled, USUAL_VARIANT } from "./notation.js";
import { resendSaves, saveProgress } from "./saves.js";
import { createStudyBoard, reportFinished } from "./study.js";
import { dailyResult, isClean } from "./trail.js";

/** @import {Grade} from "./progress.js" */
/** @typedef {{grade: Grade, date: string, position: import("./study.js").Snapshot}} Puzzle */

/** @type {{daily: boolean, sizes: Record<Grade, number>, now?: string}} */
const page = pageData("page");
const GRADES = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };
const ADVICE = {
  easy: gettext("Count the safe lines that each choice leaves you and Blue."),
  medium: gettext("Counting safe lines will narrow it down, but no more."),
  hard: gettext("Take care: counting safe lines misleads here."),
};

const board = createStudyBoard({ dots: 6, onDraw: (line) => duel?.draw(line) });
const tickGrade = radios("grade", (chosen) => {
  grade = /** @type {Grade} */ (chosen);
  remember("puzzles", { ...recall("puzzles", {}), grade });
  open();
});

/** @type {ReturnType<typeof createDuel> | null} */
let duel = null;
/** @type {Puzzle} */
let puzzle;
/** @type {import("./progress.js").Progress | undefined} */
let progress;
/** Of the run's puzzle on the board. */
let number = 0;
let { grade } = recall("puzzles", { grade: /** @type {Grade} */ ("easy") });
// A teacher's task names its grade in the address.
grade = /** @type {Grade | null} */ (new URLSearchParams(location.search).get("grade")) ?? grade;
if (!Object.hasOwn(GRADES, grade)) grade = "easy";
let latestQuestion = 0;
/** The player's own date when the puzzle was opened. */
let playedOn = "";
/** As of that date, whichever day's puzzle is on the board. */
let daysInARow = 0;

const isDailySolved = () => Boolean(page.daily && progress?.daily.solved);
const isFromArchive = () => puzzle.date !== playedOn;

const dayAndGrade = () => `${dayName(puzzle.date)} · ${GRADES[puzzle.grade]}`;

function result() {
  const trail = progress?.daily.trail ?? "";
  return isFromArchive()
    ? `${dailyResult(dayAndGrade(), trail, 0)}?date=${puzzle.date}`
    : dailyResult(dayAndGrade(), trail, daysInARow);
}

function showFigures() {
  if (!progress) return;
  const { daily, run } = progress;
  const figures = page.daily ? [daysInARow, daily.best, daily.days] : [run.solved, run.clean];
  document.querySelectorAll(".figures dd").forEach((figure, index) => {
    figure.textContent = `${figures[index]}`;
  });
  if (duel && isDailySolved() && !isFromArchive()) noteDailySolved(playedOn);
  if (duel && isDailySolved()) byId("result").textContent = result();
}

/** @param {import("./duel.js").Phase | "loading" | "failed"} phase */
function showPhase(phase) {
  const isPlaying = phase === "choosing" || phase === "refuted";
  const canShare = (isPlaying || phase === "won") && isDailySolved();
  showControls({
    retry: phase === "refuted" || phase === "failed",
    next: phase === "won",
    "copy-result": canShare && phase !== "refuted",
    "share-result": canShare && phase !== "refuted" && "share" in navigator,
    reveal: isPlaying && !canShare,
    skip: phase !== "won",
    result: canShare,
    analyse: phase === "won",
  });
  showFigures();
}

/** A daily attempt outlives a reload, and stands once it is solved. @param {string} solution */
async function saveDaily(solution = "") {
  if (!page.daily || !duel || !progress || progress.daily.solved) return;
  const tried = puzzle;
  const body = { date: tried.date, played_on: playedOn, trail: duel.trail(), solution };
  // The result can be shared at once, however slow the line is.
  progress = withSave(progress, { kind: "daily", body });
  if (!isFromArchive()) daysInARow = progress.daily.in_a_row;
  const saved = await saveProgress("daily", body);
  if (!saved || puzzle !== tried) return;
  if (solution) progress = saved;
  if (!isFromArchive()) daysInARow = saved.daily.in_a_row;
  showFigures();
  showCalendar(tried.date);
}

/** So that neither a reload nor another grade makes the puzzle a first try again. */
function saveRunTrail() {
  if (!progress || !duel) return;
  progress.run_trails[grade] = duel.trail();
  saveProgress("run", { grade, number, trail: duel.trail(), skip: false });
}

/** Moves the run on. @param {string} solution empty for a skip */
async function saveRun(solution = "") {
  if (!progress) return;
  const body = { grade, number, trail: duel?.trail(), solution };
  progress = withSave(progress, { kind: "run", body });
  // A later save replaces this object, so an answer that comes late changes nothing.
  const { run } = progress;
  const saved = await saveProgress("run", body);
  if (saved) Object.assign(run, { solved: saved.run.solved, clean: saved.run.clean });
  showFigures();
}

/** @param {import("./study.js").Snapshot} end */
function recordWin(end) {
  (page.daily ? saveDaily : saveRun)(end.text);
  const text = gettext("Blue ran out of safe lines and had to close %(shape)s.");
  const isFirstTry = isClean(duel?.trail() ?? "");
  const title = isFirstTry ? gettext("Solved at the first try!") : gettext("Solved!");
  tell(title, fill(text, { shape: spelled(end.closed) }), { tone: "good" });
  if (page.daily && !isFromArchive()) reportFinished("puzzle", end.text);
  const start = puzzle.position.moves.length;
  const address = analysisAddress(USUAL_VARIANT, end.moves, start, puzzle.position.turn ?? 0);
  byId("analyse").setAttribute("href", address);
}

/** @returns {[string, string]} */
function prompt() {
  const task = `${gettext("You are orange, and only one line wins.")} ${ADVICE[puzzle.grade]}`;
  if (isDailySolved() && isFromArchive()) {
    return [gettext("You have solved this one"), gettext("Play it again, or pick another day.")];
  }
  if (isDailySolved()) {
    return [gettext("Solved for today"), gettext("Play it again, or come back tomorrow.")];
  }
  if (page.daily) return [gettext("Find the winning line"), task];
  const size = page.sizes[puzzle.grade];
  const values = { number: ((number - 1) % size) + 1, size, round: Math.ceil(number / size) };
  const title =
    values.round > 1
      ? gettext("Puzzle %(number)s of %(size)s, round %(round)s")
      : gettext("Puzzle %(number)s of %(size)s");
  return [fill(title, values), task];
}

/** @returns {Promise<Puzzle>} */
async function fetchPuzzle() {
  if (page.daily) {
    playedOn = ownDay();
    const asked = new URLSearchParams(location.search).get("date") ?? "";
    const date = new Date(asked).toJSON()?.slice(0, 10) === asked && asked < playedOn && asked;
    const [answer, current, then] = await Promise.all([
      askOnAnyLine("puzzles/daily", { date: date || playedOn }),
      progressOnAnyLine(),
      date && progressOnAnyLine(date),
    ]);
    [progress, daysInARow] = [then || current, current.daily.in_a_row];
    return answer;
  }
  progress ??= await progressOnAnyLine();
  number = progress.run[grade];
  return askOnAnyLine("puzzles/run", { grade, number });
}

async function open() {
  const question = ++latestQuestion;
  duel?.stop();
  duel = null;
  tickGrade(grade);
  board.show({ lines: [] });
  showPhase("loading");
  try {
    const answer = await fetchPuzzle();
    if (question !== latestQuestion) return;
    puzzle = answer;
  } catch (error) {
    if (question !== latestQuestion) return;
    showPhase("failed");
    return tellRefusal(error);
  }
  if (page.daily) {
    byId("day").textContent = dayAndGrade();
    byId("day").hidden = false;
    showCalendar(puzzle.date);
  }
  duel = createDuel(board, puzzle.position, {
    ask: askOnAnyLine,
    prompt: prompt(),
    trail: page.daily ? progress?.daily.trail : progress?.run_trails[grade],
    onSlip: page.daily ? saveDaily : saveRunTrail,
    onPhase(phase, end) {
      if (phase === "won") recordWin(end);
      showPhase(phase);
    },
  });
  duel.choose();
  prepareForAnyLine();
}

onPress("retry", () => (duel ? duel.choose() : open()));
onPress("reveal", () => duel?.reveal());
onPress("next", open);
onPress("skip", () => {
  saveRun();
  open();
});
if (page.daily) {
  copyOnClick(byId("copy-result"), result);
  shareOnClick(byId("share-result"), () => ({ text: result() }));
  trustClock(page.now);
  watchMidnight(open);
}
resendSaves();
open();
