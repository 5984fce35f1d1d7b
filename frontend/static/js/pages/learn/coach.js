/** The coached game: the player moves second, and hears what the three rules make of each line. */

import { byId, fill, setText } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { tell, tellRefusal } from "./caption.js";
import { enable, onPress, showControls } from "./controls.js";
import { gameText, spelled, spelledLine } from "./notation.js";
import { createPictureBoard } from "./pictures.js";
import { resendSaves, saveProgress } from "./saves.js";
import { keepAddress } from "./stepper.js";
import { ask, seenFrom } from "./study.js";

/** @import {Snapshot} from "./study.js" */
/** @import {Picture} from "./pictures.js" */
/** @typedef {{line: Line, verdict: Picture, position: Snapshot}} Judged */

const SEAT = 1;
const board = createPictureBoard({ dots: 6, onDraw: draw });

/** The player is to move here, unless the game is over. @type {Snapshot | null} */
let position = null;
/** The line drawn there, until the player goes on. @type {Judged | null} */
let judged = null;
/** The rules worked through for `position`, once fetched. @type {Picture[] | null} */
let pictures = null;
/** The rule on the board, from 1; 0 for none. */
let rule = 0;
/** Grows with each question to the server, so that a late answer is dropped. */
let scene = 0;

/** @param {Snapshot} end */
function showEnd(end) {
  const shape = spelled(end.closed);
  board.show(seenFrom(end, SEAT));
  if (end.loser === SEAT) {
    const text = gettext("You closed %(shape)s. Take lines back, or start a new game.");
    return tell(gettext("Blue wins"), fill(text, { shape }), { tone: "bad" });
  }
  const text = gettext("Blue had to close %(shape)s. Can you do that with no coach?");
  tell(gettext("You win!"), fill(text, { shape }), { tone: "good" });
}

/** @param {Snapshot} now */
function showTurn(now) {
  const view = { ...seenFrom(now, SEAT), active: !judged, latest: now.moves.slice(-1) };
  if (rule && pictures) {
    return board.showPicture(pictures[rule - 1], { ...view, latest: [] });
  }
  if (judged) return board.showPicture(judged.verdict, { latest: [judged.line] });
  board.show(view);
  const values = { line: spelledLine(now.moves[now.moves.length - 1]) };
  const text = now.safe[SEAT]
    ? gettext("You are orange. Draw the line that you think the three rules choose.")
    : gettext("You have only poison left. Take lines back to find where the win slipped.");
  tell(fill(gettext("Blue drew %(line)s"), values), text);
}

function show() {
  showControls({ retry: !position });
  if (!position) return;
  const isOver = position.turn === null;
  (isOver ? showEnd : showTurn)(position);
  const next = fill(gettext("Show rule %(number)s"), { number: rule + 1 });
  setText(byId("explain").children[1], rule === pictures?.length ? gettext("Hide rules") : next);
  showControls({
    explain: !isOver && position.safe[SEAT] > 0,
    next: judged !== null,
    onward: isOver && position.loser !== SEAT,
  });
  enable("back", judged !== null || position.moves.length > 1);
}

/** @param {string} route @param {(Line | Move)[] | string} moves @param {(answer: any) => void} use */
async function request(route, moves, use) {
  const own = ++scene;
  try {
    const answer = await ask(route, { moves: typeof moves === "string" ? moves : gameText(moves) });
    if (own === scene) use(answer);
  } catch (error) {
    if (own !== scene) return;
    show();
    tellRefusal(error);
  }
}

/** @param {Snapshot} next */
function moveTo(next) {
  scene++;
  [position, judged, pictures, rule] = [next, null, null, 0];
  keepAddress(`?moves=${gameText(next.moves, "-")}`);
  board.release();
  show();
}

/** @param {Line} line */
function draw(line) {
  if (!position) return;
  playSound("mine");
  board.show({ lines: [...seenFrom(position, SEAT).lines, [...line, 0]], latest: [line] });
  request("course/coach", [...position.moves, line], (answer) => {
    [judged, pictures, rule] = [{ ...answer, line }, answer.pictures, 0];
    show();
    byId("next").focus({ preventScroll: true });
  });
}

function goOn() {
  if (!judged) return;
  const next = judged.position;
  const isWon = next.loser === 1 - SEAT;
  playSound(next.loser === null ? "theirs" : isWon ? "win" : "lose");
  if (isWon) saveProgress("course", { chapter: "coach", solution: next.text });
  moveTo(next);
}

function explain() {
  if (pictures) {
    rule = (rule + 1) % (pictures.length + 1);
    return show();
  }
  request("course/rules", position?.moves ?? [], (answer) => {
    [pictures, rule] = [answer.pictures, 1];
    show();
  });
}

function takeBack() {
  if (!position) return;
  if (judged) return moveTo(position);
  request("position", position.moves.slice(0, position.loser === SEAT ? -1 : -2), moveTo);
}

const restart = () => request("course/coach", [], (answer) => moveTo(answer.position));

function begin() {
  const resumed = new URLSearchParams(location.search).get("moves");
  if (!resumed) restart();
  else request("position", resumed, (found) => (found.turn === SEAT ? moveTo(found) : restart()));
}

onPress("next", goOn);
onPress("explain", explain);
onPress("back", takeBack);
onPress("restart", restart);
onPress("retry", begin);
enable("back", false);
resendSaves();
begin();
