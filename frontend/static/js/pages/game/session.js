/** Keeps a table in step with its game through a transport, and follows a series to its next game. */

import { explain, Refusal } from "../../net/api.js";
import { createOutbox, RESEND_EVERY_MS } from "./outbox.js";
import { createRevealer } from "./reveal.js";
import { speak } from "./words.js";

/** @import {Connection, Pong, Received, Sent, State, Table, Transport} from "./types" */

/** Long enough to see how a game ended before the next one takes its place. */
const SHOW_ENDING_MS = 2_800;
/** The same command again within this time is a second tap. */
const SECOND_TAP_MS = 1_000;

/** @param {Table} table @param {Transport} transport */
export function createSession(table, transport) {
  const { accept, presentMove, revealNext } = createRevealer(table);
  const outbox = createOutbox(table, send);
  /** @type {Connection | null} */
  let connection = null;
  let followTimer = 0;
  let isCreating = false;
  let hasRetriedSeat = false;
  let lastCommand = { type: "", until: 0 };

  /** The blank board of the first page has no game until it is touched. @param {Sent} message */
  function send(message) {
    if (table.state.id) connection?.send(message);
    else startGame({ mode: "streak" });
  }

  /** @param {Received} message */
  function onMessage(message) {
    if (message.type === "state") receive(message);
    if (message.type === "pong") checkAgainstPong(message);
    if (message.type === "error") handleRefusal(new Refusal(message), message.about);
    if (message.type === "pick") table.update({ pick: message });
    if (message.type === "say") table.update({ said: message });
    if (message.type === "presence")
      table.update({ presence: message, presenceAt: performance.now() });
  }

  /** @param {State} state */
  function receive(state) {
    const { state: before, pending } = table;
    if (state.id !== before.id || table.signal.aborted) return;
    accept(state);
    if (pending && !table.pending) {
      hasRetriedSeat = false;
      outbox.advance();
    }
    const { next } = table.state;
    if (!next || before.next) return;
    table.update({ isNextNew: true });
    followTimer = table.after(before.turn === null ? 0 : SHOW_ENDING_MS, () => {
      // Someone who is stepping through the game stays, unless a person is waiting for them.
      if (!table.hasReplayed || table.isAwaited()) follow(next, true);
      else speak(gettext("The next game has begun."));
    });
  }

  /** @param {Pong} pong */
  function checkAgainstPong({ revision, clock_ms }) {
    const { state, stateAt, lateMs } = table;
    if (revision > state.revision) return void refresh();
    const [sent, left] = [state.seats[state.turn ?? 0].clock_ms, clock_ms?.[state.turn ?? 0]];
    if (revision < state.revision || !state.clock?.running || sent == null || left == null) return;
    // A pong can be late too, so the lowest reading is the truest.
    table.update({ lateMs: Math.max(lateMs, sent - left - (performance.now() - stateAt)) });
  }

  /** @param {Refusal} refusal @param {string | null} about */
  function handleRefusal({ code, message, isPassing }, about) {
    if (about === "pick" || about === "seen" || (about === "move" && code === "offline")) return;
    lastCommand.until = 0;
    if (code === "not_seated" && !hasRetriedSeat) {
      // The cookie may have changed in another tab since this connection opened.
      hasRetriedSeat = true;
      connection?.reopen();
      if (about === "move") return;
    }
    if (about === "move" && !isPassing) {
      outbox.drop();
      refresh();
    }
    table.notify(message);
  }

  /** @param {string} id */
  const read = (id) =>
    transport.read(id).catch((error) => {
      if (error.code === "not_found") table.update({ isGone: true });
      throw error;
    });

  async function refresh() {
    const { id, your_seats } = table.state;
    const state = await read(id).catch(() => null);
    if (!state) return;
    receive(state);
    if (`${state.your_seats}` !== `${your_seats}`) connection?.reopen();
  }

  /** @param {boolean} isOffline */
  function setOffline(isOffline) {
    if (isOffline === table.isOffline) return;
    table.update({ isOffline, notice: null });
    speak(isOffline ? gettext("Offline. Reconnecting…") : gettext("Back online."));
  }

  function connect() {
    connection?.close();
    connection = transport.connect(table.state, {
      onMessage,
      onOpen() {
        // Each new connection is told afresh who is there, and which dot is held.
        table.update({ presence: null, pick: null });
        if (table.held !== null) sendPick(table.held);
        outbox.resend();
      },
      onStale: refresh,
      onOffline: setOffline,
      isUrgent() {
        const { clock, first_move_ms } = table.state;
        return Boolean(table.pending || first_move_ms || (clock?.running && !clock.days));
      },
    });
  }

  /** Moves the table to another game, or to this one under a new cookie. @param {State} state */
  function enter(state) {
    if (table.signal.aborted) return;
    clearTimeout(followTimer);
    const { id, terms, next } = table.state;
    if (state.id !== id) table.previousId = terms.streak && next === state.id ? id : "";
    lastCommand.until = 0;
    setOffline(false);
    outbox.store(false);
    accept(state);
    outbox.store();
    connect();
  }

  /** @param {string} id @param {boolean} [toLatest] pass over games that have ended since */
  async function follow(id, toLatest = false) {
    clearTimeout(followTimer);
    try {
      let state = await read(id);
      while (toLatest && state.next) state = await read(state.latest);
      enter(state);
    } catch (error) {
      table.notify(explain(error));
      if (error instanceof Refusal && error.isPassing)
        followTimer = table.after(RESEND_EVERY_MS, () => follow(id, toLatest));
    }
  }

  /** @param {object} options the body of `POST /api/games` */
  async function startGame(options) {
    if (isCreating) return;
    isCreating = true;
    try {
      enter(await transport.create(options));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isPassing) outbox.drop();
      if (error.code === "offline" && table.pending) setOffline(true);
      else table.notify(error.message, error.url);
    } finally {
      isCreating = false;
    }
  }

  /** Moves a blank board to the streak that another tab has begun, if there is one. */
  async function findRunningStreak() {
    if (table.state.id) return;
    const games = await transport.unfinished().catch(() => []);
    const running = games.find(({ terms }) => terms.streak);
    if (running && !table.state.id) enter(running);
  }

  /** @param {number | null} dot */
  const sendPick = (dot) => send({ type: "pick", dot });

  /** Anything but a move is sent once: the player sees whether it worked.
   * @param {string} type @param {object} fields
   */
  function command(type, fields = {}) {
    const now = performance.now();
    if (type === lastCommand.type && now < lastCommand.until) return;
    // People undo several turns in a row, and an undo names its ply.
    lastCommand = { type, until: ["undo", "say"].includes(type) ? 0 : now + SECOND_TAP_MS };
    send({ type, ...fields });
  }

  table.signal.addEventListener("abort", () => connection?.close());

  return {
    enter,
    follow,
    startGame,
    findRunningStreak,
    sendPick,
    command,
    revealNext,
    start() {
      outbox.restore();
      if (table.state.id) connect();
      else outbox.resend();
    },
    /** @param {Move} move */
    sendMove(move) {
      presentMove(move, table.shownMoves().length);
      hasRetriedSeat = false;
      outbox.add(move);
    },
    markSeen: () => send({ type: "seen" }),
    undo: () => command("undo", { ply: table.state.moves.length }),
    followToLatest: () => table.state.next && follow(table.state.next, true),
    hint: () => transport.hint(table.state.id),
  };
}
