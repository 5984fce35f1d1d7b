/** Takes in each state, and puts its new lines on the board at a pace that people can follow. */

import { lineName } from "../../board/geometry.js";
import { playSound } from "../../ui/sound.js";
import { describeMove, describeStatus, speak } from "./words.js";

/** @import {State, Table} from "./types" */

const AI_BEAT_MS = 420;
const NO_INPUT = { queued: null, held: null, proposal: null };

/** @param {State} state */
const momentOf = ({ id, status, moves, paused }) => `${id} ${status} ${moves.length} ${paused}`;

/** @param {Table} table */
export function createRevealer(table) {
  let beat = 0;
  let lastLineAt = 0;
  // How things stood when the page opened is not news.
  let lastSaid = momentOf(table.state);

  /** Sounds and speaks a line as it appears. @param {Move} move @param {number} ply */
  function presentMove(move, ply) {
    lastLineAt = performance.now();
    playSound(table.state.your_seats.includes(table.seatAt(ply)) ? "mine" : "theirs");
    speak(describeMove(table, move, ply));
  }

  /** @param {State} state a state of the current game, or the first of another */
  function accept(state) {
    const { state: before, pending } = table;
    if (before.id && state.id !== before.id) return beginGame(state);
    if (state.revision < before.revision) return;
    const count = state.moves.length;
    const isRewound = `${state.moves.slice(0, before.moves.length)}` !== `${before.moves}`;
    const stored = pending && !isRewound && state.moves[pending.ply];
    const isAcknowledged = stored && lineName(stored) === lineName(pending.move);
    const hasChanged = isRewound || count > before.moves.length || state.turn !== before.turn;
    // This player has moved somewhere else, so what they began here was for an old position.
    const isOvertaken =
      count > before.moves.length &&
      before.your_seats.includes(before.turn ?? -1) &&
      !isAcknowledged;
    const wasInterrupted = isOvertaken && (pending || table.proposal || table.held !== null);

    /** @type {Partial<Table>} */
    const changes = { state, stateAt: performance.now(), lateMs: 0 };
    if (hasChanged) Object.assign(changes, { pending: null, pick: null, hint: null, notice: null });
    const drawsOn = isAcknowledged && count === pending.ply + 1 && state.turn !== null;
    if ((hasChanged && !drawsOn) || state.paused) Object.assign(changes, NO_INPUT);
    // The player's own line is on the board already.
    if (isAcknowledged) changes.revealed = pending.ply + 1;
    if (isRewound || isOvertaken) changes.revealed = count;
    if (isRewound) Object.assign(changes, { replayAt: null, hasReplayed: false, wasLive: true });
    table.update(changes);

    if (isRewound) speak(gettext("The last turn was taken back."));
    if (wasInterrupted) table.notify(gettext("You have moved in another tab. Look again first."));
    if (state.status === "playing" && before.status === "waiting") playSound("start");
    if (momentOf(state) !== momentOf(before) || isRewound) revealNext();
  }

  /** @param {State} state */
  function beginGame(state) {
    const own = (/** @type {number} */ ply) => state.your_seats.includes(table.seatAt(ply));
    const isFresh = !state.moves.some((_, ply) => ply >= state.start_ply && own(ply));
    table.update({
      ...NO_INPUT,
      ...{ pending: null, pick: null, hint: null, notice: null, presence: null },
      ...{ replayAt: null, hasReplayed: false, isNextNew: false },
      ...{ state, stateAt: performance.now(), lateMs: 0 },
      wasLive: state.turn !== null || state.status === "waiting",
      revealed: isFresh && state.your_seats.length ? state.start_ply : state.moves.length,
    });
    if (state.status === "playing") {
      playSound("start");
      speak(gettext("A new game begins."));
    }
    revealNext(true);
  }

  /** @param {boolean} [atOnce] skip the beat, because the player is already moving on */
  function revealNext(atOnce = false) {
    clearTimeout(beat);
    while (!table.isCaughtUp()) {
      const { state, revealed } = table;
      const wait = lastLineAt + AI_BEAT_MS - performance.now();
      if (!atOnce && wait > 0 && state.seats[table.seatAt(revealed)].kind === "ai") {
        beat = table.after(wait, revealNext);
        return;
      }
      presentMove(state.moves[revealed], revealed);
      table.update({ revealed: revealed + 1 });
    }
    const { result, paused } = table.state;
    if (momentOf(table.state) === lastSaid) return;
    lastSaid = momentOf(table.state);
    const [headline, detail] = describeStatus(table);
    speak(table.isOver() || paused ? `${headline.replace(/([^!])$/, "$1.")} ${detail}` : headline);
    if (result?.loser === null) playSound("draw");
    else if (result) playSound(result.loser === table.mySeat() ? "lose" : "win");
  }

  return { accept, presentMove, revealNext };
}
