/** The player's own missed wins, one after another. */

import { byId, fill } from "../../ui/dom.js";
import { tell, tellRefusal } from "./caption.js";
import { onPress, showControls } from "./controls.js";
import { createDuel } from "./duel.js";
import { spelledLine } from "./notation.js";
import { resendSaves, saveProgress, savesSettled } from "./saves.js";
import { ask, createStudyBoard } from "./study.js";
import { isClean } from "./trail.js";

/** @typedef {Schema["MissedPuzzle"]} Puzzle */

const board = createStudyBoard({ dots: 6, onDraw: (line) => duel?.draw(line) });

/** @type {ReturnType<typeof createDuel> | null} */
let duel = null;
let key = "";
let hasOthers = false;

/** @param {import("./duel.js").Phase | "loading" | "failed" | "none"} phase */
function showPhase(phase) {
  const isPlaying = phase === "choosing" || phase === "refuted";
  showControls({
    retry: phase === "refuted" || phase === "failed",
    reveal: isPlaying,
    skip: phase === "choosing" && hasOthers,
    next: phase === "won",
    play: phase === "none",
    review: isPlaying || phase === "won",
  });
}

/** @param {string} solution */
function save(solution = "") {
  saveProgress("missed", { key, trail: duel?.trail(), solution });
}

/** @param {import("./study.js").Snapshot} end */
function recordWin(end) {
  save(end.text);
  const [title, text] = isClean(duel?.trail() ?? "")
    ? [gettext("Put right!"), gettext("This time you took the win, so it leaves your list.")]
    : [gettext("You got there"), gettext("It will come back, so you can win it in one go.")];
  tell(title, text, { tone: "good" });
}

/** @param {Puzzle} puzzle */
function begin(puzzle) {
  const text = puzzle.played
    ? gettext("You are orange. You drew %(line)s here, and it let the win go. Find a better line.")
    : gettext("You are orange. The game ended here, but you could have won. Find the way.");
  const line = puzzle.played ? spelledLine(puzzle.played) : "";
  key = puzzle.key;
  byId("review").setAttribute("href", puzzle.url);
  duel = createDuel(board, puzzle.position, {
    prompt: [gettext("You had a win here"), fill(text, { line })],
    trail: puzzle.trail,
    onSlip: save,
    onPhase(phase, end) {
      if (phase === "won") recordWin(end);
      showPhase(phase);
    },
  });
  duel.choose();
}

async function open() {
  duel?.stop();
  duel = null;
  board.show({ lines: [] });
  showPhase("loading");
  // Which puzzle is next depends on how this one went.
  await savesSettled();
  try {
    /** @type {Schema["MissedWins"]} */
    const { waiting, puzzle } = await ask("puzzles/missed");
    const count = ngettext("%(waiting)s left", "%(waiting)s left", waiting);
    byId("waiting").textContent = fill(count, { waiting });
    byId("waiting").hidden = !waiting;
    hasOthers = waiting > 1;
    if (puzzle) return begin(puzzle);
    showPhase("none");
    const text = gettext("When you let a win slip in a game, it turns up here as a puzzle.");
    tell(gettext("Nothing to put right"), text);
  } catch (error) {
    showPhase("failed");
    tellRefusal(error);
  }
}

onPress("retry", () => (duel ? duel.choose() : open()));
onPress("reveal", () => duel?.reveal());
onPress("next", open);
onPress("skip", () => {
  save();
  open();
});
resendSaves();
open();
