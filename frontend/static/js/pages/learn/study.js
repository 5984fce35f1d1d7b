/** What the teaching pages share: the board, the caption beside it, and asking about positions. */

import { createBoard, penName } from "../../board/board.js";
import { letter } from "../../board/geometry.js";
import { drawLabels } from "../../board/labels.js";
import { explain, get, Refusal } from "../../net/api.js";
import { announce, byId, fill, listed, make, setText } from "../../ui/dom.js";
import { givesUpFinale } from "../../ui/give-up-finale.js";
import { playSound } from "../../ui/sound.js";
import { startPractice } from "./practice.js";

/** @typedef {import("../../board/board.js").View} View */
/** @typedef {import("../../board/board.js").Note} Note */

/** @typedef {Schema["Snapshot"]} Snapshot */
/** @typedef {Schema["Row"]} Row */

/** "A–C–E", with word joiners that keep it on one row. @param {number[]} dots */
export const spelled = (dots) =>
  [...dots]
    .sort((a, b) => a - b)
    .map(letter)
    .join("\u2060–\u2060");

/** @param {Line | Move} line */
export const spelledLine = ([a, b]) => spelled([a, b]);

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Hands a pupil's solution to their class, for the server to check.
 * @param {Schema["FinishedRequest"]["activity"]} activity @param {string} solution
 */
export function reportFinished(activity, solution) {
  document.dispatchEvent(new CustomEvent("activity-finished", { detail: { activity, solution } }));
}

/** An answer that would help in a game of the finale is fetched only once the reader agrees.
 * @param {string} route @param {Record<string, string | number>} query
 * @param {typeof get} read
 */
export async function ask(route, query = {}, read = get) {
  const pairs = Object.entries(query).map(([name, value]) => [name, `${value}`]);
  const address = `/api/${route}?${new URLSearchParams(pairs)}`;
  try {
    return await read(`${address}&ask_first=true`);
  } catch (error) {
    const isAtStake = error instanceof Refusal && error.code === "finale_at_stake";
    if (isAtStake && (await givesUpFinale(error.message, gettext("Look anyway")))) {
      return read(address);
    }
    throw error;
  }
}

/** @param {(Line | Move)[]} moves @param {string} between */
export const gameText = (moves, between = " ") =>
  moves.map(([a, b]) => letter(Math.min(a, b)) + letter(Math.max(a, b))).join(between);

/** Names the variant, since the same lines are another game in each.
 * @param {string} variant @param {(Line | Move)[]} moves
 */
export const textToCopy = (variant, moves) => `${variant}: ${gameText(moves)}`;

/** @param {string} variant @param {(Line | Move)[]} moves @param {number} ply
 * @param {number} firstPen the pen of whoever started
 */
export function analysisAddress(variant, moves, ply, firstPen) {
  const query = new URLSearchParams();
  if (variant !== "classic") query.set("variant", variant);
  if (moves.length) query.set("moves", gameText(moves, "-"));
  if (ply < moves.length) query.set("ply", `${ply}`);
  if (firstPen) query.set("first", "blue");
  return `/learn/analysis${`${query}` && `?${query}`}`;
}

/** The board, with its lines also listed in words for a screen reader.
 * @param {import("../../board/board.js").Options} options @param {string} id
 */
export function createStudyBoard(options, id = "board") {
  const onTaken = (/** @type {Line} */ line) => {
    playSound("refused");
    announce(fill(gettext("%(line)s is already drawn."), { line: spelledLine(line) }));
  };
  const board = createBoard(byId(id), { say: announce, onTaken, drawLabels, ...options });
  return {
    release: board.release,
    /** @param {View} view */
    show(view) {
      board.show(view);
      const sentences = [0, 1, 2].map((pen) => {
        const lines = view.lines.filter((move) => move[2] === pen).map(spelledLine);
        const values = { pen: penName(pen), lines: listed(lines) };
        return lines.length ? fill(gettext("%(pen)s lines: %(lines)s."), values) : "";
      });
      const marked = (view.notes ?? []).filter((note) => note.tone);
      const lines = listed(marked.map((note) => spelledLine(note.line)));
      if (lines) sentences.push(fill(gettext("Marked lines: %(lines)s."), { lines }));
      const labels = (view.notes ?? []).filter((note) => note.label);
      sentences.push(...labels.map((note) => `${spelledLine(note.line)}: ${note.label}.`));
      setText(byId("board-in-words"), sentences.join(" ").trim());
    },
  };
}

/** A position as the holder of `seat` sees it, with their lines orange.
 * @param {Snapshot} position @param {number} seat @returns {View}
 */
export const seenFrom = (position, seat) => ({
  lines: position.moves.map(([a, b, colour]) => [a, b, colour === seat ? 0 : 1]),
  poison: position.poison[seat],
  losing: position.closed,
});

/** Keeps a browser's translator off the names of lines and dots. @param {string} text */
const withNamesKept = (text) =>
  text
    .split(/(\b[A-R](?:\u2060?–\u2060?[A-R])+\b|\b[B-F]\b)/)
    .map((part, index) => (index % 2 ? make("span", { translate: "no" }, part) : part));

/**
 * Sets the caption.
 * @param {string} title @param {string} text
 * @param {{tone?: Note["tone"], tag?: HTMLElement, game?: string,
 *   link?: {title: string, url: string} | null}} extras
 *   `game` is the address of an unfinished game that keeps the solver quiet
 */
export function tell(title, text, { tone, tag, game, link } = {}) {
  const words = make("span", {}, ...withNamesKept(title));
  const heading = make("p", { class: `caption-title ${tone ?? ""}` }, words);
  const body = make("p", {}, ...withNamesKept(text));
  if (tag) heading.append(" ", tag);
  if (game) body.append(" ", make("a", { href: game }, gettext("Go to that game")));
  if (link) body.append(" ", make("a", { href: link.url }, link.title));
  const caption = byId("caption");
  const isNew = caption.textContent !== `${heading.textContent}${body.textContent}`;
  if (isNew) caption.replaceChildren(heading, body);
}

/** @param {unknown} error */
export function tellRefusal(error) {
  const message = explain(error);
  const game = error instanceof Refusal ? error.url : undefined;
  if (game) tell(gettext("Fair play"), message, { game });
  else tell(gettext("That did not work"), message, { tone: "bad" });
}

/** Shows some buttons and hides others. Focus that would be lost goes to the main button, or
 * else to the caption, so that a second Enter never skips or reveals anything.
 * @param {Record<string, boolean>} shown by id; the page may lack some
 */
export function showControls(shown) {
  const focused = document.activeElement;
  for (const [id, isShown] of Object.entries(shown)) {
    const control = document.getElementById(id);
    if (control) control.hidden = !isShown;
  }
  if (!focused?.closest("[hidden]")) return;
  const main = document.querySelector(".study-actions .primary:not([hidden])");
  (main instanceof HTMLElement ? main : byId("caption")).focus({ preventScroll: true });
}

/** Unlike `disabled`, this keeps the keyboard's focus. @param {string} id @param {boolean} on */
export function enable(id, on) {
  byId(id).setAttribute("aria-disabled", `${!on}`);
}

/** @param {string} id @param {() => unknown} act */
export function onPress(id, act) {
  const button = document.getElementById(id);
  button?.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}

/** A group of radio buttons; returns the function that ticks one.
 * @param {string} name @param {(value: string) => unknown} onChoose
 */
export function radios(name, onChoose) {
  const inputs = [...document.querySelectorAll("input")].filter((input) => input.name === name);
  for (const input of inputs) input.addEventListener("change", () => onChoose(input.value));
  return (/** @type {string} */ value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
}

/** Makes a button open a practice game.
 * @param {string} id
 * @param {() => import("./practice.js").Practice} game
 */
export function practiseOnPress(id, game) {
  let isStarting = false;
  onPress(id, async () => {
    if (isStarting) return;
    isStarting = true;
    try {
      await startPractice(game());
    } catch (error) {
      tellRefusal(error);
    } finally {
      isStarting = false;
    }
  });
}
