/** A table's connection to its game: it sends moves until they are acknowledged, and catches up. */

import { explain, get, post, Refusal } from "../../net/api.js";
import { keepSocket } from "../../net/socket.js";
import { recall, remember } from "../../ui/settings.js";
import { createRevealer } from "./reveal.js";
import { speak } from "./words.js";

/** @import {State, Table} from "./types" */

const RESEND_EVERY_MS = 1_500;
/** Long enough to see how a game ended before the next one takes its place. */
const SHOW_ENDING_MS = 2_800;
/** The same command again within this time is a second tap. */
const SECOND_TAP_MS = 1_000;
const POLLS_PER_PRESENCE = 3;
const CLOSE_GONE = 4404;

/** The lines that this device has drawn and no server has stored, by game.
 * @returns {Record<string, Pick<Table, "pending" | "queued">>}
 */
const unsentLines = () => recall("unsent", {});

/** @param {Table} table */
export function createSession(table) {
  const { accept, presentMove, revealNext } = createRevealer(table);
  /** @type {ReturnType<typeof keepSocket> | null} */
  let socket = null;
  let followTimer = 0;
  let resendTimer = 0;
  let polls = 0;
  let isCreating = false;
  let hasRetriedSeat = false;
  let lastCommand = { type: "", until: 0 };

  /** Code that only some games load adds its own. @type {Record<string, (message: any) => void>} */
  const handlers = {
    state: receive,
    pong: checkAgainstPong,
    pick: (pick) => table.update({ pick }),
    presence: (presence) => table.update({ presence, presenceAt: performance.now() }),
    error: (error) => handleRefusal(new Refusal(error), error.about),
  };

  /** @param {State} state */
  function receive(state) {
    const { state: before, pending } = table;
    if (state.id !== before.id || table.signal.aborted) return;
    accept(state);
    if (pending && !table.pending) sendQueued();
    const { next, terms } = table.state;
    if (!next || before.next) return;
    const isAwaited = terms.presence && table.isSeated();
    // So that the turn notice does not announce the game to which this page is about to go.
    if (isAwaited) document.body.dataset.nextGame = `/g/${next}`;
    table.update({ isNextNew: true });
    followTimer = table.after(before.turn === null ? 0 : SHOW_ENDING_MS, () => {
      // Someone who is stepping through the game stays, unless a person is waiting for them.
      if (!table.hasReplayed || isAwaited) follow(next, true);
      else speak(gettext("The next game has begun."));
    });
  }

  /** @param {{revision: number, clock_ms?: (number | null)[]}} pong */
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
    if (about === "pick" || (about === "move" && code === "offline")) return;
    lastCommand.until = 0;
    if (code === "not_seated" && !hasRetriedSeat) {
      // The cookie may have changed in another tab since this socket opened.
      hasRetriedSeat = true;
      socket?.reopen();
      if (about === "move") return;
    }
    if (about === "move" && !isPassing) {
      dropUnsent();
      refresh();
    }
    table.notify(message);
  }

  /** @param {string} id @returns {Promise<State>} */
  function fetchState(id) {
    return get(`/api/games/${id}`).catch((error) => {
      if (error.code !== "not_found") throw error;
      // The player has lost their place in the event, or the game is deleted. Another page says so.
      if (table.state.event) location.replace(`/j/${table.state.event}#out`);
      else location.reload();
      throw error;
    });
  }

  async function refresh() {
    const { id, your_seats } = table.state;
    const state = await fetchState(id).catch(() => null);
    if (!state) return;
    receive(state);
    if (`${state.your_seats}` !== `${your_seats}`) socket?.reopen();
  }

  /** A blank board looks for a streak that another tab has begun. */
  async function findRunningStreak() {
    if (table.state.id || document.hidden) return;
    /** @type {{games: State[]}} */
    const { games } = await get("/api/games").catch(() => ({ games: [] }));
    const running = games.find(({ terms }) => terms.streak);
    if (running && !table.state.id) enter(running);
  }

  /** @param {object} message @returns {Promise<State>} */
  const postMessage = (message) => post(`/api/games/${table.state.id}/messages`, message);

  async function poll() {
    const { id, terms } = table.state;
    const read = () => fetchState(id);
    // A ping, unlike a read, shows the others that this player is still here.
    const isWatched = terms.presence && table.isSeated();
    receive(await (isWatched ? postMessage({ type: "ping" }).catch(read) : read()));
    if (!terms.presence || polls++ % POLLS_PER_PRESENCE) return;
    const presence = await get(`/api/games/${id}/presence`);
    if (id === table.state.id) handlers.presence(presence);
  }

  /** @param {{type: string} & Record<string, unknown>} message */
  function send(message) {
    if (!socket?.isPolling() && socket?.send(message)) return;
    postMessage(message).then(receive, (refusal) => handleRefusal(refusal, message.type));
  }

  /** @param {boolean} isOffline */
  function setOffline(isOffline) {
    if (isOffline === table.isOffline) return;
    table.update({ isOffline, notice: null });
    speak(isOffline ? gettext("Offline. Reconnecting…") : gettext("Back online."));
  }

  function connect() {
    socket?.close();
    socket = keepSocket(`/ws/games/${table.state.id}`, {
      onMessage: (message) => handlers[message.type]?.(message),
      onOpen() {
        // The server tells each new socket afresh who is there, and which dot is held.
        table.update({ presence: null, pick: null });
        if (table.held !== null) sendPick(table.held);
        sendPending();
      },
      onDrop: (code) => code === CLOSE_GONE && refresh(),
      onWake: refresh,
      onOffline: setOffline,
      isUrgent() {
        const { clock, first_move_ms } = table.state;
        return Boolean(table.pending || first_move_ms || (clock?.running && !clock.days));
      },
      poll,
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
    storeUnsent(false);
    accept(state);
    storeUnsent();
    if (location.pathname !== "/") history.replaceState(null, "", `/g/${state.id}`);
    connect();
  }

  /** @param {string} id @param {boolean} [toLatest] pass over games that have ended since */
  async function follow(id, toLatest = false) {
    clearTimeout(followTimer);
    try {
      let state = await fetchState(id);
      while (toLatest && state.next) state = await fetchState(state.latest);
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
      enter(await post("/api/games", options));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isPassing) dropUnsent();
      if (error.code === "offline" && table.pending) setOffline(true);
      else table.notify(error.message, error.url);
    } finally {
      isCreating = false;
    }
  }

  /** @param {number | null} dot */
  function sendPick(dot) {
    if (table.state.id) socket?.send({ type: "pick", dot });
    else startGame({ mode: "streak" });
  }

  /** @param {Move} move */
  function sendMove(move) {
    presentMove(move, table.shownMoves().length);
    if (!table.pending) return makePending(move);
    table.update({ queued: { move, wasMarked: table.loses(move) }, held: null, proposal: null });
    storeUnsent();
  }

  /** @param {Move} move */
  function makePending(move) {
    const { id, moves, revision } = table.state;
    const pending = { ply: moves.length, move, revision: id ? revision : undefined };
    hasRetriedSeat = false;
    table.update({ pending, queued: null, held: null, proposal: null, hint: null, notice: null });
    storeUnsent();
    sendPending();
  }

  function sendQueued() {
    const { queued } = table;
    // Its danger mark could not be shown in time, so the player gets to think again.
    if (queued && !queued.wasMarked && table.loses(queued.move)) {
      table.update({ queued: null, proposal: queued.move });
      speak(gettext("That line loses. Confirm it, or choose another."));
    } else if (queued) makePending(queued.move);
    storeUnsent();
  }

  function sendPending() {
    clearTimeout(resendTimer);
    if (!table.pending) return;
    const { ply, move, revision } = table.pending;
    const message = { type: "move", ply, line: move.slice(0, 2), colour: move[2], revision };
    if (table.state.id) send(message);
    else startGame({ mode: "streak" });
    resendTimer = table.after(RESEND_EVERY_MS, sendPending);
  }

  function dropUnsent() {
    table.update({ pending: null, queued: null });
    storeUnsent();
  }

  /** So that a reload loses no line. @param {boolean} [keeps] false to forget this game's */
  function storeUnsent(keeps = true) {
    const { state, pending, queued } = table;
    const { [state.id]: before, ...others } = unsentLines();
    if (pending && keeps) remember("unsent", { ...others, [state.id]: { pending, queued } });
    else if (before) remember("unsent", others);
  }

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

  function start() {
    const { id, moves, terms } = table.state;
    const { "": first, ...others } = unsentLines();
    // A line on the blank board belongs to the streak game that it may have begun.
    const isOwnStreak = terms.streak && table.isSeated();
    if (first && isOwnStreak) remember("unsent", others);
    const unsent = others[id] ?? (isOwnStreak ? first : undefined);
    if (unsent?.pending?.ply === moves.length && table.canMove()) table.update(unsent);
    storeUnsent();
    if (id) connect();
    else sendPending();
  }

  table.listen(document, "visibilitychange", findRunningStreak);
  table.listen(window, "focus", findRunningStreak);
  table.signal.addEventListener("abort", () => socket?.close());

  return { start, enter, follow, startGame, sendPick, sendMove, command, revealNext, handlers };
}
