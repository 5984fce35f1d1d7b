/** Why there is no draw: colour five dots, fail on six, then follow the proof. */

import { allLines, lineName } from "../../board/geometry.js";
import { announce, byId, fill } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { tell, tellRefusal } from "./caption.js";
import { enable, onPress, radios, showControls } from "./controls.js";
import { readAddress, spelled, spelledLine } from "./notation.js";
import { slidesOf } from "./proof.js";
import { ask, createStudyBoard, reportFinished } from "./study.js";

/** @typedef {Schema["ColouringAnswer"]} Findings */

/** A colouring has a character for each line: its colour, or this. */
const FREE = "-";
const RING_AND_STAR = "0110011010";
/** @type {Record<string, string>} */
const STAGES = { "#five-dots": "five", "#six-dots": "six", "#proof": "proof" };

/** @param {number} dots @param {string} id */
function createParty(dots, id) {
  const lines = allLines(dots);
  const say = (/** @type {string} */ text) => stage === "proof" || announce(text);
  const board = createStudyBoard({ dots, say, onDraw: paint, onTaken: paint, onPick: follow }, id);
  return { lines, board, element: byId(id), history: [FREE.repeat(lines.length)] };
}

const five = createParty(5, "board-five");
const six = createParty(6, "board-six");
const tickStage = radios("stage", enter);
const tickPen = radios("pen", (chosen) => {
  pen = Number(chosen);
  render();
});

let stage = "five";
let [pen, guest, slide] = [0, 0, 0];
/** Null while the server is being asked. @type {Findings | null} */
let findings = null;
let latestQuestion = 0;
let onNext = () => {};
/** The colouring of the game that the address gave. */
let playedGame = "";

const party = () => (stage === "five" ? five : six);
const colours = () => party().history[party().history.length - 1];
const freeCount = () => colours().split(FREE).length - 1;

/** @param {string} wanted */
function enter(wanted) {
  [stage, slide] = [wanted, 0];
  tickStage(stage);
  // A stale fragment would stop a link to its stage, or a teacher's order, from doing anything.
  if (Object.hasOwn(STAGES, location.hash)) {
    const fragment = Object.keys(STAGES).find((each) => STAGES[each] === stage);
    history.replaceState(history.state, "", fragment);
  }
  five.element.hidden = party() !== five;
  six.element.hidden = party() !== six;
  party().board.release();
  consult();
}

/** @param {boolean} [isOwnWork] whether the reader has just drawn a line */
async function consult(isOwnWork) {
  const question = ++latestQuestion;
  findings = null;
  render();
  try {
    const answer = await ask("colouring", { colours: colours() });
    if (question !== latestQuestion) return;
    findings = answer;
    const isSolved = stage === "five" && !freeCount() && !answer.triangles.length;
    if (isSolved && isOwnWork) reportFinished("five-dots", colours());
    render();
  } catch (error) {
    if (question === latestQuestion) tellRefusal(error);
  }
}

/** @param {string} next @param {boolean} [isOwnWork] */
function change(next, isOwnWork) {
  if (next !== colours()) party().history.push(next);
  consult(isOwnWork);
}

/** @param {Line} line */
function paint(line) {
  const index = party().lines.findIndex((each) => lineName(each) === lineName(line));
  const marks = [...colours()];
  marks[index] = marks[index] === `${pen}` ? FREE : `${pen}`;
  playSound(pen ? "theirs" : "mine");
  change(marks.join(""), true);
}

/** @param {number | null} dot */
function follow(dot) {
  if (stage !== "proof" || dot === null) return;
  guest = dot;
  six.board.release();
  render();
}

/** @param {string} next the label of the way on; empty while there is colouring to do */
function showActions(next) {
  const isProof = stage === "proof";
  byId("next").children[0].textContent = next;
  showControls({
    next: Boolean(next),
    back: isProof,
    pens: !isProof && !next,
    undo: !isProof,
    aids: !isProof,
    onward: isProof,
  });
  enable("undo", party().history.length > 1);
  byId("give-up").children[1].textContent =
    stage === "five" ? gettext("Show me a way") : gettext("Show me why not");
}

/** @param {Findings} found */
function renderProof({ completed, proofs }) {
  const slides = slidesOf(completed, proofs[guest], freeCount(), colours() === playedGame);
  const { title, text, view } = slides[slide];
  six.board.show({ ...view, active: true });
  tell(`${slide + 1}. ${title}`, text);
  showActions(slide + 1 < slides.length ? gettext("Next") : gettext("Follow another guest"));
  onNext = () => {
    slide = (slide + 1) % slides.length;
    if (!slide) guest = (guest + 1) % proofs.length;
    render();
  };
}

/** @param {Move[]} lines @param {number[] | undefined} triangle @param {Line | undefined} stuck */
function narrate(lines, triangle, stuck) {
  const left = freeCount();
  const isSix = stage === "six";
  if (triangle) {
    const side = lines.find(([a, b]) => a === triangle[0] && b === triangle[1]);
    const title = side?.[2]
      ? gettext("%(shape)s are all strangers")
      : gettext("%(shape)s are all friends");
    const text = gettext(
      "That is a triangle of one colour. Undo, or draw a side again to change it.",
    );
    tell(fill(title, { shape: spelled(triangle) }), text, { tone: "bad" });
  } else if (stuck) {
    const text = isSix
      ? gettext("Either colour there closes a triangle. Undo and try again, or see why you can’t.")
      : gettext("Either colour there closes a triangle. Undo a line or two; it can be done.");
    const title = fill(gettext("Stuck at %(line)s"), { line: spelledLine(stuck) });
    tell(title, text, { tone: "bad" });
  } else if (!left) {
    const text = gettext(
      "Ten lines, and no triangle of one colour. On five dots, Sim can be drawn.",
    );
    tell(gettext("It can be done!"), text, { tone: "good" });
  } else if (lines.length) {
    const title = ngettext("%(left)s line to go", "%(left)s lines to go", left);
    const text = gettext("No triangle of one colour so far. Change colour whenever you like.");
    tell(fill(title, { left }), text);
  } else if (isSix) {
    const text = gettext("Now there are 15 lines. Can you still avoid a triangle of one colour?");
    tell(gettext("A sixth guest arrives"), text);
  } else {
    const text = gettext(
      "Join every pair of guests as friends or as strangers. Can you do it with no triangle of one colour?",
    );
    tell(gettext("A party of five"), text);
  }
}

function render() {
  if (stage === "proof") {
    if (findings) renderProof(findings);
    return;
  }
  const lines = party()
    .lines.map((line, index) => /** @type {Move} */ ([...line, Number(colours()[index])]))
    .filter((_, index) => colours()[index] !== FREE);
  const [orange, blue] = findings?.poison ?? [[], []];
  const stuck = orange.filter((line) => blue.map(lineName).includes(lineName(line)));
  const triangle = findings?.triangles[0];
  party().board.show({
    lines,
    pen,
    active: true,
    poison: findings?.poison[pen],
    losing: triangle,
    notes: triangle ? [] : stuck.map((line) => ({ line, tone: "bad", label: "✕" })),
  });
  if (!findings) return;
  narrate(lines, triangle, stuck[0]);
  const isFive = stage === "five";
  // On six dots a slip early on is not yet a dead end, so the pens stay.
  const isDone = isFive ? !freeCount() && !triangle : !freeCount() || (stuck.length && !triangle);
  showActions(isDone ? (isFive ? gettext("Now try six") : gettext("See why")) : "");
  onNext = () => enter(isFive ? "six" : "proof");
}

/** Opens the stage that the address names, or the proof on the game that it holds. */
async function openAddress() {
  const { variant, text: moves } = readAddress(location.search);
  if (moves && !playedGame) {
    try {
      /** @type {import("./study.js").Snapshot} */
      const game = await ask("position", { variant, moves });
      const drawn = new Map(game.moves.map((move) => [lineName(move), move[2]]));
      playedGame = six.lines.map((line) => drawn.get(lineName(line)) ?? FREE).join("");
      six.history.push(playedGame);
      // A corner of the losing triangle brings the game's own lines into the argument.
      guest = game.closed[0] ?? 0;
    } catch (error) {
      render();
      return tellRefusal(error);
    }
  }
  enter(STAGES[location.hash] ?? (playedGame ? "proof" : "five"));
}

onPress("next", () => onNext());
onPress("back", () => {
  if (!slide) return enter("six");
  slide--;
  render();
});
onPress("undo", () => {
  if (party().history.length > 1) party().history.pop();
  consult();
});
onPress("clear", () => change(party().history[0]));
onPress("give-up", () => {
  if (stage === "five") change(RING_AND_STAR);
  else enter("proof");
  scrollTo({ top: 0 });
});
tickPen("0");
addEventListener("hashchange", () => location.hash in STAGES && openAddress());
openAddress();
