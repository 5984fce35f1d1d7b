/** The analysis board: draw for both sides, and see what the solver makes of every free line. */

import { lineName } from "../../board/geometry.js";
import { explain, Refusal } from "../../net/api.js";
import { copyOnClick } from "../../ui/copy.js";
import { byId, make, pageData } from "../../ui/dom.js";
import { makeButton } from "../../ui/elements.js";
import { playSound } from "../../ui/sound.js";
import { tell, tellRefusal } from "./caption.js";
import { enable, onPress, practiseOnPress, radios, showControls } from "./controls.js";
import { analysisAddress, gameText, readAddress, textToCopy } from "./notation.js";
import { bestFirst, itemFor, notesFor, rowsToShow, summary, withBlueFirst } from "./outcomes.js";
import { readPasted } from "./pasted.js";
import { whenSolved } from "./solved.js";
import { createStepper, keepAddress } from "./stepper.js";
import { ask, createStudyBoard } from "./study.js";

/** By each variant that the page offers: its rules, and the seat that draws each line.
 * @type {{rules: Record<string, import("../game/types").Rules>, seats: Record<string, number[]>}}
 */
const { rules, seats } = pageData("page");
let [variant] = Object.keys(rules);
const board = createStudyBoard({ dots: rules[variant].dots, onDraw: draw });
const field = /** @type {HTMLTextAreaElement} */ (byId("game-text"));
const updateStepper = createStepper(go);
const tickVariant = radios("variant", (chosen) =>
  load(async () => ({ variant: chosen, text: gameText(moves), firstPen })),
);

/** @type {Line[]} */
let moves = [];
let ply = 0;
/** Blue starts if the reader comes from a game in which they, in orange, moved second. */
let firstPen = 0;
/** What the server has said of the position shown. @type {import("./outcomes.js").Analysis | null} */
let known = null;
/** Whether fair play keeps the solver, and so the AI, from that position. */
let isWithheld = false;
let latestQuestion = 0;
/** Repeats the request that failed. @type {(() => unknown) | null} */
let retry = null;

/** @param {number} index */
const penAt = (index) => (rules[variant].sharesColours ? 0 : seats[variant][index] ^ firstPen);
const address = () => analysisAddress(variant, moves, ply, firstPen);

function render() {
  const drawn = moves.slice(0, ply);
  const turn = penAt(ply);
  board.show({
    lines: drawn.map(([a, b], index) => [a, b, penAt(index)]),
    latest: drawn.slice(-1),
    active: known?.turn !== null,
    pen: turn,
    poison: known?.poison[turn],
    losing: known?.closed,
    shape: known?.closed_lines,
    goal: rules[variant].goal,
    notes: notesFor(rowsToShow(known)),
  });
  enable("best", Boolean(known?.lines.length));
  const isOn = known && known.turn !== null && !isWithheld;
  enable("play-on", Boolean(isOn && (rules[variant].goal === "make" || known?.safe[turn])));
}

/** Replaces a list's buttons, keeping the keyboard's focus in it.
 * @param {string} id @param {HTMLElement[]} items @param {number} focusAt
 */
function relist(id, items, focusAt) {
  const hadFocus = byId(id).contains(document.activeElement);
  byId(id).replaceChildren(...items);
  if (!hadFocus) return;
  (items[focusAt]?.querySelector("button") ?? byId("step-back")).focus({ preventScroll: true });
}

/** @param {Line} line @param {number} index */
function moveItem(line, index) {
  const marks = { class: `by-${penAt(index)}`, "aria-current": `${index + 1 === ply}` };
  const button = makeButton({ translate: "no", ...marks }, () => go(index + 1), lineName(line));
  return make("li", {}, button);
}

/** @param {unknown} refusal */
const lacksTable = (refusal) =>
  refusal instanceof Refusal && ["not_solved", "working_out"].includes(refusal.code);

/** @param {unknown} refusal of the latest request, if any @param {() => unknown} again */
function offerRetry(refusal, again) {
  const mayHelp =
    refusal instanceof Refusal && refusal.code !== "bad_request" && !lacksTable(refusal);
  retry = mayHelp ? again : null;
  showControls({ retry: retry !== null, best: retry === null });
}

/** Without the solver, the rules can still say what is poison. */
async function consult() {
  const query = { variant, moves: gameText(moves.slice(0, ply)) };
  try {
    return { position: await ask("analysis", query) };
  } catch (refusal) {
    if (!(refusal instanceof Refusal && (refusal.url || lacksTable(refusal)))) return { refusal };
    const position = await ask("position", query).catch(() => null);
    return { position: position && { ...position, lines: [] }, refusal };
  }
}

/** Says why there are no verdicts and, if they are on their way, asks again.
 * @param {Refusal} refusal
 */
function tellOfTable({ code, message }) {
  if (code === "not_solved") return tell(gettext("Not solved"), message);
  tell(gettext("Solving this board…"), message);
  const question = latestQuestion;
  whenSolved(
    variant,
    () => go(ply),
    () => question === latestQuestion,
  );
}

/** @param {number} wanted */
async function go(wanted) {
  const question = ++latestQuestion;
  [ply, known] = [wanted, null];
  board.release();
  render();
  updateStepper(ply, moves.length);
  relist("moves", moves.map(moveItem), ply - 1);
  byId("outcomes").setAttribute("aria-busy", "true");
  keepAddress(address());
  const { position, refusal } = await consult();
  if (question !== latestQuestion) return;
  // A quick hand can draw on before the answer that says the game had ended.
  if (refusal instanceof Refusal && refusal.code === "bad_request" && ply) {
    return setGame(moves.slice(0, ply - 1));
  }
  known = position && firstPen ? withBlueFirst(position) : (position ?? null);
  offerRetry(refusal, () => go(ply));
  isWithheld = Boolean(refusal) && !lacksTable(refusal);
  if (known && (!refusal || known.turn === null)) tell(...summary(known, rules[variant]));
  else if (refusal instanceof Refusal && !isWithheld) tellOfTable(refusal);
  else tellRefusal(refusal);
  const rows = rowsToShow(known);
  const items = rows.map((row) => itemFor(row, rows[0], rules[variant], drawIfKnown));
  relist("rows", items, 0);
  byId("outcomes").hidden = !items.length;
  byId("outcomes").removeAttribute("aria-busy");
  render();
}

/** @param {Line[]} lines @param {number} at */
function setGame(lines, at = lines.length) {
  moves = lines;
  field.value = gameText(moves);
  showProblem("");
  go(Math.min(at, moves.length));
}

/** Drawing the game's own next line keeps the rest of it. @param {Line} line */
function draw(line) {
  playSound(penAt(ply) ? "theirs" : "mine");
  if (moves[ply] && lineName(moves[ply]) === lineName(line)) go(ply + 1);
  else setGame([...moves.slice(0, ply), line]);
}

/** While an answer is awaited, the list is still that of another position. @param {Line} line */
function drawIfKnown(line) {
  if (known) draw(line);
}

/** @param {string} message */
function showProblem(message) {
  byId("problem").textContent = message;
  field.setAttribute("aria-invalid", `${Boolean(message)}`);
}

/** Leaves the board as it was if the game is refused, and returns the refusal.
 * @param {() => Promise<import("./notation.js").Wanted>} read
 */
async function load(read) {
  try {
    const wanted = await read();
    field.value = wanted.text;
    /** @type {import("./study.js").Snapshot} */
    const position = await ask("position", { variant: wanted.variant, moves: wanted.text });
    /** @type {Line[]} */
    const lines = position.moves.map(([a, b]) => [a, b]);
    const at = wanted.ply ?? lines.length;
    // Another board has a page of its own.
    if (!rules[position.variant])
      return location.assign(analysisAddress(position.variant, lines, at, wanted.firstPen));
    variant = position.variant;
    firstPen = rules[variant].sharesColours ? 0 : wanted.firstPen;
    setGame(lines, at);
  } catch (error) {
    showProblem(explain(error));
    tellRefusal(error);
    offerRetry(error, () => load(read));
    render();
    return error;
  } finally {
    tickVariant(variant);
  }
}

byId("paste").addEventListener("submit", async (event) => {
  event.preventDefault();
  const refusal = await load(() => readPasted(field.value, rules[variant]));
  if (refusal) return;
  field.blur();
  scrollTo({ top: 0 });
});
byId("other-board").addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("board");
  location.assign(analysisAddress(`${chosen}`, [], 0, 0));
});
onPress("best", () => known && draw(bestFirst(known.lines)[0].line));
onPress("retry", () => retry?.());
onPress("clear", () => {
  firstPen = 0;
  setGame([]);
});
copyOnClick(byId("copy-game"), () => textToCopy(variant, moves));
copyOnClick(byId("copy-link"), () => location.origin + address());
practiseOnPress("play-on", () => ({
  variant,
  level: "hard",
  seat: seats[variant][ply],
  moves: moves.slice(0, ply),
}));
tickVariant(variant);
updateStepper(0, 0);
for (const id of ["best", "play-on"]) enable(id, false);
load(async () => readAddress(location.search));
