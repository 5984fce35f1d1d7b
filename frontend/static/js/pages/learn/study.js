/** What the teaching pages share: the board, and asking about positions. */

import { createBoard, penName } from "../../board/board.js";
import { drawLabels } from "../../board/labels.js";
import { get, Refusal } from "../../net/api.js";
import { announce, byId, fill, listed, setText } from "../../ui/dom.js";
import { givesUpFinale } from "../../ui/give-up-finale.js";
import { playSound } from "../../ui/sound.js";
import { spelledLine } from "./notation.js";

/** @typedef {import("../../board/board.js").View} View */
/** @typedef {import("../../board/board.js").Note} Note */

/** @typedef {Schema["Snapshot"]} Snapshot */
/** @typedef {Schema["Row"]} Row */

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
