/** Takes in each state, and puts its new lines on the board at a pace that people can follow. */

import { announce } from "../../ui/dom.js";
import { playSound } from "../../ui/sound.js";
import { isCaughtUp, isOver, mySeat, seatAt, table, update } from "./table.js";
import { describeMove, describeStatus } from "./words.js";

/** @typedef {import("./table.js").State} State */

const AI_BEAT_MS = 420;

let beat = 0;
let lastLineAt = 0;
const momentOf = (/** @type {State} */ { id, status, moves }) => `${id} ${status} ${moves.length}`;
// How things stood when the page opened is not news.
let lastSaid = momentOf(table.state);

/** Shows a passing message under the board. @param {string} text @param {string} [url] */
export function notify(text, url) {
  update({ notice: { text, url } });
  announce(text);
}

/** Sounds and speaks a line as it appears. @param {Move} move @param {number} ply */
export function presentMove(move, ply) {
  lastLineAt = performance.now();
  playSound(table.state.your_seats.includes(seatAt(ply)) ? "mine" : "theirs");
  announce(describeMove(move, ply));
}

/** @param {State} state a state of the current game, or the first of another */
export function accept(state) {
  const { state: before, pending } = table;
  const isSameGame = state.id === before.id || !before.id;
  if (isSameGame && state.revision < before.revision) return;
  const continues =
    isSameGame &&
    `${state.moves.slice(0, table.revealed)}` === `${before.moves.slice(0, table.revealed)}`;
  const hasMoved = !continues || state.moves.length !== before.moves.length || state.turn === null;

  let revealed = continues ? table.revealed : state.moves.length;
  const stored = pending && continues ? state.moves[pending.ply] : undefined;
  // The player's own line is on the board already.
  if (pending && stored?.slice(0, 2).every((dot) => pending.move.slice(0, 2).includes(dot))) {
    revealed = pending.ply + 1;
  }
  const passing = hasMoved
    ? { pending: null, proposal: null, pick: null, hint: null, notice: null }
    : {};
  const elsewhere = continues ? {} : { replayAt: null };
  update({ ...passing, ...elsewhere, state, stateAt: performance.now(), revealed });
  if (state.status === "playing" && (before.status === "waiting" || !isSameGame))
    playSound("start");
  if (!continues || hasMoved || state.status !== before.status) revealNext();
}

/** @param {boolean} [atOnce] skip the beat, because the player is already moving on */
export function revealNext(atOnce = false) {
  clearTimeout(beat);
  while (!isCaughtUp()) {
    const { state, revealed } = table;
    const wait = lastLineAt + AI_BEAT_MS - performance.now();
    if (!atOnce && wait > 0 && state.seats[seatAt(revealed)].kind === "ai") {
      beat = setTimeout(revealNext, wait);
      return;
    }
    presentMove(state.moves[revealed], revealed);
    update({ revealed: revealed + 1 });
  }
  sayWhereThingsStand();
}

function sayWhereThingsStand() {
  const { result } = table.state;
  const moment = momentOf(table.state);
  if (moment === lastSaid) return;
  lastSaid = moment;
  const [headline, detail] = describeStatus();
  announce(isOver() ? `${headline.replace(/([^!])$/, "$1.")} ${detail}` : headline);
  if (result) playSound(result.loser === mySeat() ? "lose" : "win");
}
