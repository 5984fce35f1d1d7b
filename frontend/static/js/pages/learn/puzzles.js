/** The daily puzzle and the endless run. */

import { copyOnClick, shareOnClick } from "../../ui/copy.js";
import { byId, fill, pageData } from "../../ui/dom.js";
import { createDuel } from "./duel.js";
import { daily, dailyResult, daysInARow, run } from "./progress.js";
import {
  analysisAddress,
  ask,
  createStudyBoard,
  onPress,
  radios,
  reportFinished,
  showControls,
  spelled,
  tell,
  tellRefusal,
} from "./study.js";

/** @typedef {"easy" | "medium" | "hard"} Grade */
/** @typedef {{grade: Grade, date: string, position: import("./study.js").Snapshot}} Puzzle */

/** @type {{daily: boolean, sizes: Record<Grade, number>}} */
const page = pageData("page");
const GRADES = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };
const ADVICE = {
  easy: gettext("Count the safe lines that each choice leaves you and Blue."),
  medium: gettext("Counting safe lines will narrow it down, but no more."),
  hard: gettext("Take care: counting safe lines misleads here."),
};

const board = createStudyBoard({ dots: 6, onDraw: (line) => duel?.draw(line) });
const tickGrade = radios("grade", (grade) => {
  run.write({ grade });
  open();
});

/** @type {ReturnType<typeof createDuel> | null} */
let duel = null;
/** @type {Puzzle} */
let puzzle;
let attempt = { misses: 0, helped: false };
let latestQuestion = 0;

function chosenGrade() {
  const { grade } = run.read();
  return /** @type {Grade} */ (Object.hasOwn(GRADES, grade) ? grade : "easy");
}

const isDailySolved = () => page.daily && daily.read().solvedOn === puzzle.date;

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
  if (canShare) byId("result").textContent = dailyResult(GRADES[puzzle.grade]);
  if (page.daily && !duel) return;
  const figures = page.daily
    ? [daysInARow(puzzle.date), daily.read().days]
    : [run.read().solved, run.read().clean];
  [byId("figure-first").textContent, byId("figure-second").textContent] = figures.map(String);
}

/** A daily attempt outlives a reload, and stands once it is solved.
 * @param {Partial<typeof attempt>} changes
 */
function note(changes) {
  attempt = { ...attempt, ...changes };
  if (page.daily && !isDailySolved()) daily.write({ date: puzzle.date, ...attempt });
}

/** @param {import("./study.js").Snapshot} end */
function recordWin(end) {
  const isClean = !attempt.misses && !attempt.helped;
  if (!page.daily) {
    const { solved, clean, [puzzle.grade]: number } = run.read();
    run.write({ [puzzle.grade]: number + 1, solved: solved + 1, clean: clean + Number(isClean) });
  } else if (!isDailySolved()) {
    const { date } = puzzle;
    const totals = { inARow: daysInARow(date) + 1, days: daily.read().days + 1 };
    daily.write({ date, solvedOn: date, ...attempt, ...totals });
  }
  const text = gettext("Blue ran out of safe lines and had to close %(shape)s.");
  const title = isClean ? gettext("Solved at the first try!") : gettext("Solved!");
  tell(title, fill(text, { shape: spelled(end.closed) }), { tone: "good" });
  reportFinished("puzzle");
  const start = puzzle.position.moves.length;
  const address = analysisAddress("classic", end.moves, start, puzzle.position.turn ?? 0);
  byId("analyse").setAttribute("href", address);
}

/** @param {number} number @returns {[string, string]} */
function prompt(number) {
  const task = `${gettext("You are orange, and only one line wins.")} ${ADVICE[puzzle.grade]}`;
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

function resumeDay() {
  const { date, misses, helped } = daily.read();
  if (date === puzzle.date) attempt = { misses, helped };
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { day: "numeric", month: "short", timeZone: "UTC" };
  const day = new Date(puzzle.date).toLocaleDateString(document.documentElement.lang, style);
  byId("day").textContent = `${day} · ${GRADES[puzzle.grade]}`;
  byId("day").hidden = false;
}

async function open() {
  const question = ++latestQuestion;
  const grade = chosenGrade();
  const number = run.read()[grade];
  duel?.stop();
  duel = null;
  tickGrade(grade);
  board.show({ lines: [] });
  showPhase("loading");
  try {
    const answer = await (page.daily
      ? ask("puzzles/daily")
      : ask("puzzles/run", { grade, number }));
    if (question !== latestQuestion) return;
    puzzle = answer;
  } catch (error) {
    if (question !== latestQuestion) return;
    showPhase("failed");
    return tellRefusal(error);
  }
  attempt = { misses: 0, helped: false };
  if (page.daily) resumeDay();
  duel = createDuel(board, puzzle.position, {
    prompt: prompt(number),
    onPhase(phase, end) {
      if (phase === "refuted") note({ misses: attempt.misses + 1 });
      if (phase === "won") recordWin(end);
      showPhase(phase);
    },
  });
  duel.choose();
}

onPress("retry", () => (duel ? duel.choose() : open()));
onPress("reveal", async () => (await duel?.reveal()) && note({ helped: true }));
onPress("next", open);
onPress("skip", () => {
  run.write({ [chosenGrade()]: run.read()[chosenGrade()] + 1 });
  open();
});
if (page.daily) {
  const result = () => dailyResult(GRADES[puzzle.grade]);
  copyOnClick(byId("copy-result"), result);
  shareOnClick(byId("share-result"), () => ({ text: result() }));
}
open();
