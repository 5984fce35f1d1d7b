/** The explore page. For each board and each guess it reads the page again, and swaps its parts. */

import { calm } from "../../board/lines.js";
import { explain, post } from "../../net/api.js";
import { readPage } from "../../net/page.js";
import { copyOnClick } from "../../ui/copy.js";
import { announce, byId, pageData, setText } from "../../ui/dom.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { pupil, recall, remember } from "../../ui/settings.js";
import { playSound } from "../../ui/sound.js";
import { pickBoard, showBoard } from "./picker.js";
import { openGame } from "./play.js";

const LOOK_AGAIN_MS = 1_500;
const LINE_EVERY_MS = 140;

const level = /** @type {HTMLSelectElement} */ (byId("level"));

/** @type {import("./play.js").Board} */
let board = pageData("page");
/** The board that the picker shows, whose page may still be on its way. */
let wanted = board.id;
/** @type {ReturnType<typeof openGame> | undefined} */
let game;
let readings = 0;
let lookAgain = 0;
let isGuessing = false;

const isFinding = (/** @type {string} */ state) => byId("finding").classList.contains(state);

/** @param {Schema["State"]} state */
function setUp(state) {
  game?.close();
  if (state.id && state.level) level.value = state.level;
  game = openGame(board, state, {
    level: () => level.value,
    onEnd: refresh,
    hasGuessed: () => !isFinding("unknown"),
  });
  return game;
}

/** @param {string} id @param {ScrollLogicalPosition} block */
const scrollTo = (id, block) =>
  byId(id).scrollIntoView({ block, behavior: calm.matches ? "auto" : "smooth" });

/** Draws the perfect game line by line, and drops the counter into the table. */
function celebrate() {
  for (const part of byId("finding").querySelectorAll(".verdict, .answer .stack"))
    announce(part.textContent ?? "");
  if (byId("finding").querySelector(".right")) playSound("win");
  if (calm.matches) return;
  const lines = [...byId("finding").querySelectorAll(".stroke")];
  const appear = (/** @type {Element} */ line, /** @type {number} */ turn) =>
    line.animate([{ opacity: 0, offset: 0 }], {
      duration: LINE_EVERY_MS,
      delay: turn * LINE_EVERY_MS,
      fill: "backwards",
    });
  lines.forEach(appear);
  for (const halo of byId("finding").querySelectorAll(".halo")) appear(halo, lines.length);
  byId(`cell-${board.id}`).animate([{ transform: "scale(1.8)", opacity: 0, offset: 0 }], 400);
}

/** Leaves alone what has not changed, and keeps the focus on what has. @param {Document} page */
function swapIn(page) {
  const focused = document.activeElement?.id;
  for (const part of page.querySelectorAll("[data-swap]")) {
    if (!byId(part.id).isEqualNode(part)) byId(part.id).replaceWith(part);
  }
  if (focused && document.activeElement === document.body)
    (document.getElementById(focused) ?? byId("finding-title")).focus({ preventScroll: true });
}

/** @param {Document} page */
function show(page) {
  const wasOpen = isFinding("unknown") || isFinding("working");
  const wasUnknown = isFinding("unknown");
  swapIn(page);
  if (wanted === board.id) {
    if (wasUnknown && !isFinding("unknown")) ignoreTaps(byId("finding"));
    if (wasOpen && !isFinding("unknown") && !isFinding("working")) celebrate();
    return game?.redraw();
  }
  board = JSON.parse(page.getElementById("page")?.textContent ?? "");
  game?.close();
  document.title = page.title;
  history.replaceState(null, "", `/explore/${board.id}`);
  setUp(board.unfinished ?? board.blank);
  announce(`${byId("board-name").textContent}. ${byId("detail").textContent}`);
}

function waitForSolver() {
  if (byId("found").hasAttribute("data-working")) lookAgain = setTimeout(refresh, LOOK_AGAIN_MS);
}

/** Only the last of several quick choices is shown. */
async function refresh() {
  const reading = ++readings;
  clearTimeout(lookAgain);
  byId("lab").classList.toggle("changing", wanted !== board.id);
  try {
    const page = await readPage(`/explore/${wanted}`);
    if (reading !== readings) return;
    // The device has changed hands in another tab.
    if (whose(page) !== whose(document)) return location.reload();
    setText(byId("problem"), "");
    show(page);
  } catch (error) {
    if (reading !== readings) return;
    setText(byId("problem"), explain(error));
    wanted = board.id;
    showBoard(byId("picker"), wanted);
  }
  byId("lab").classList.remove("changing");
  waitForSolver();
}

/** @param {Document} page */
const whose = (page) =>
  `${page.documentElement.dataset.pupil} ${page.getElementById("lab")?.dataset.account}`;

/** @param {string} id */
function choose(id) {
  if (id === wanted) return;
  wanted = id;
  refresh();
}

/** @param {HTMLElement} button */
async function guess(button) {
  if (isGuessing || wanted !== board.id) return;
  isGuessing = true;
  button.classList.add("chosen");
  const account = Number(byId("lab").dataset.account);
  try {
    const body = { board: board.id, guess: button.dataset.guess, account, pupil };
    await post("/api/progress/board", body);
    await refresh();
  } catch (error) {
    setText(byId("problem"), explain(error));
  } finally {
    button.classList.remove("chosen");
    isGuessing = false;
  }
}

byId("main").addEventListener("click", (event) => {
  const pressed = /** @type {Element} */ (event.target).closest("a, button");
  if (!(pressed instanceof HTMLElement)) return;
  const { board: id, seat, stays } = pressed.dataset;
  if (pressed.dataset.guess) guess(pressed);
  else if (seat) {
    ignoreTaps(pressed);
    level.value = "hard";
    const fresh = setUp(board.blank);
    if (seat === "1") fresh.begin(1);
    scrollTo("play", "nearest");
  } else if (id && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    showBoard(byId("picker"), id);
    choose(id);
    if (stays === undefined) scrollTo("lab", "start");
  }
});

byId("again").addEventListener("click", () => setUp(board.blank));
byId("to-guess").addEventListener("click", () => {
  scrollTo("finding", "center");
  byId("finding-title").focus({ preventScroll: true });
});
level.addEventListener("change", () => {
  remember("explore", { level: level.value });
  setUp(board.blank);
});
copyOnClick(byId("copy"), () => `${location.origin}/explore/${board.id}`);

level.value = recall("explore", { level: "medium" }).level;
level.value ||= "medium";
setUp(board.unfinished ?? board.blank);
pickBoard(byId("picker"), choose);
waitForSolver();
