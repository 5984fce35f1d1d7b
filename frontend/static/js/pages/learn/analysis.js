/** The analysis board: draw for both sides, and see what the solver makes of every free line. */

import { lineName } from "../../board/geometry.js";
import { explain, Refusal } from "../../net/api.js";
import { copyOnClick } from "../../ui/copy.js";
import { byId, make, pageData } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { bestFirst, itemFor, noteFor, summary, withBlueFirst } from "./outcomes.js";
import { readAddress, readPasted } from "./pasted.js";
import { createStepper, keepAddress } from "./stepper.js";
import {
  analysisAddress,
  ask,
  createStudyBoard,
  enable,
  gameText,
  onPress,
  practiseOnPress,
  radios,
  showControls,
  tell,
  tellRefusal,
  textToCopy,
} from "./study.js";

/** By variant: its rules, and the seat that draws each line.
 * @type {{rules: import("./pasted.js").Variants, seats: Record<string, number[]>}}
 */
const { rules, seats } = pageData("page");
const board = createStudyBoard({ dots: 6, onDraw: draw });
const field = /** @type {HTMLTextAreaElement} */ (byId("game-text"));
const updateStepper = createStepper(go);
const tickVariant = radios("variant", (chosen) =>
  load(async () => ({ variant: chosen, text: gameText(moves), firstPen })),
);

let variant = "classic";
/** @type {Line[]} */
let moves = [];
let ply = 0;
/** Blue starts if the reader comes from a game in which they, in orange, moved second. */
let firstPen = 0;
/** What the server has said of the position shown. @type {import("./outcomes.js").Analysis | null} */
let known = null;
let latestQuestion = 0;
/** Repeats the request that failed. @type {(() => unknown) | null} */
let retry = null;

/** @param {number} index */
const penAt = (index) => seats[variant][index] ^ firstPen;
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
    notes: known?.lines.map(noteFor),
  });
  enable("best", Boolean(known?.lines.length));
  enable("play-on", Boolean(known?.lines.length && known.safe[turn]));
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
  const button = make("button", { type: "button", translate: "no", ...marks }, lineName(line));
  button.addEventListener("click", () => go(index + 1));
  return make("li", {}, button);
}

/** @param {unknown} refusal of the latest request, if any @param {() => unknown} again */
function offerRetry(refusal, again) {
  retry = refusal instanceof Refusal && refusal.code !== "bad_request" ? again : null;
  showControls({ retry: retry !== null, best: retry === null });
}

/** Without the solver, the rules can still say what is poison. */
async function consult() {
  const query = { variant, moves: gameText(moves.slice(0, ply)) };
  try {
    return { position: await ask("analysis", query) };
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.url)) return { refusal };
    const position = await ask("position", query).catch(() => null);
    return { position: position && { ...position, lines: [] }, refusal };
  }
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
  if (refusal) tellRefusal(refusal);
  else if (known) tell(...summary(known));
  const items = bestFirst(known?.lines ?? []).map((row) => itemFor(row, drawIfKnown));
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
 * @param {() => Promise<import("./pasted.js").Wanted>} read
 */
async function load(read) {
  try {
    const wanted = await read();
    field.value = wanted.text;
    /** @type {import("./study.js").Snapshot} */
    const position = await ask("position", { variant: wanted.variant, moves: wanted.text });
    [variant, firstPen] = [position.variant, wanted.firstPen];
    setGame(
      position.moves.map(([a, b]) => [a, b]),
      wanted.ply,
    );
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
  const refusal = await load(() => readPasted(field.value, variant, rules));
  if (refusal) return;
  field.blur();
  scrollTo({ top: 0 });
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
