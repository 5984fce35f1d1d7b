/** Playing a won position out against perfect defence. A wrong line is refuted on the board. */

import { fill, listed } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { tell, tellRefusal } from "./caption.js";
import { gameText, spelled, spelledLine } from "./notation.js";
import { ask as askServer, pause, seenFrom } from "./study.js";
import { withMark } from "./trail.js";

/** @import {Snapshot} from "./study.js" */
/** @typedef {"choosing" | "refuted" | "won"} Phase */

const REPLY_MS = 550;
const REFUTATION_MS = 900;

/**
 * @param {{show: (view: import("./study.js").View) => void, release: () => void}} board
 * @param {Snapshot} start
 * @param {{prompt: [string, string], trail?: string, onSlip?: () => void, ask?: typeof askServer,
 *   onPhase: (phase: Phase, end: Snapshot) => void}} page `trail` is what an earlier visit left,
 *   and `onSlip` is called when a wrong line or help is added to it
 */
export function createDuel(board, start, { prompt, trail = "", onSlip, onPhase, ask = askServer }) {
  const seat = start.turn ?? 0;
  let position = start;
  /** Grows whenever the board is taken over, so that an older sequence stops. */
  let scene = 0;

  /** @param {Snapshot} shown @param {Partial<import("./study.js").View>} more */
  const show = (shown, more = {}) =>
    board.show({ ...seenFrom(shown, seat), latest: shown.moves.slice(-1), ...more });

  /** @param {"x" | "h" | ""} mark */
  function note(mark) {
    trail = withMark(trail, (position.moves.length - start.moves.length) / 2, mark);
    if (mark) onSlip?.();
  }

  function choose() {
    scene++;
    board.release();
    show(position, { active: true, ...(position === start && { latest: [] }) });
    const line = spelledLine(position.moves[position.moves.length - 1]);
    const going = fill(gettext("Blue answers %(line)s. Keep the win in hand."), { line });
    if (position === start) tell(...prompt);
    else tell(gettext("That line wins"), going, { tone: "good" });
    onPhase("choosing", position);
  }

  /** @param {Line} line @param {Snapshot[]} positions @param {number} own */
  async function refute(line, [tried, ...following], own) {
    const end = following.at(-1) ?? tried;
    const values = {
      line: spelledLine(line),
      shape: spelled(end.closed),
      lines: listed(end.moves.slice(tried.moves.length).map(spelledLine)),
    };
    const title = fill(gettext("%(line)s loses"), values);
    note("x");
    onPhase("refuted", end);
    show(tried);
    if (following.length) tell(title, gettext("Watch how Blue wins from here."), { tone: "bad" });
    for (const next of following) {
      await pause(REFUTATION_MS);
      if (own !== scene) return;
      show(next);
    }
    playSound("lose");
    const text = following.length
      ? gettext("Best play goes %(lines)s, and you are the one who closes %(shape)s.")
      : gettext("It was poison: it closes your triangle %(shape)s.");
    tell(title, fill(text, values), { tone: "bad" });
  }

  /** @param {Line} line */
  async function draw(line) {
    const own = ++scene;
    const view = seenFrom(position, seat);
    board.show({ lines: [...view.lines, [...line, 0]], latest: [line] });
    playSound("mine");
    const beat = pause(REPLY_MS);
    /** @type {Schema["Reply"]} */
    let answer;
    try {
      answer = await ask("puzzles/reply", { moves: gameText([...position.moves, line]) });
    } catch (error) {
      if (own !== scene) return;
      choose();
      return tellRefusal(error);
    }
    if (answer.wins) await beat;
    if (own !== scene) return;
    if (!answer.wins) return refute(line, answer.positions, own);
    note("");
    position = answer.positions[1];
    playSound(position.turn === null ? "win" : "theirs");
    if (position.turn !== null) return choose();
    show(position);
    onPhase("won", position);
  }

  /** Marks a winning line. */
  async function reveal() {
    choose();
    const own = scene;
    try {
      /** @type {Schema["Analysis"]} */
      const { lines } = await ask("analysis", { moves: position.text });
      const line = lines.find((row) => row.wins)?.line;
      if (own !== scene || !line) return;
      note("h");
      show(position, { active: true, latest: [], notes: [{ line, tone: "good" }] });
      const title = fill(gettext("%(line)s wins"), { line: spelledLine(line) });
      tell(title, gettext("Draw it, and play the game out."));
    } catch (error) {
      if (own === scene) tellRefusal(error);
    }
  }

  return { choose, draw, reveal, stop: () => scene++, trail: () => trail };
}
