/** The page's line to its game: it sends moves until they are acknowledged, and catches up. */

import { explain, get, post, Refusal } from "../../net/api.js";
import { keepSocket } from "../../net/socket.js";
import { announce } from "../../ui/dom.js";
import { accept, notify, presentMove } from "./reveal.js";
import { table, update } from "./table.js";

/** @typedef {import("./table.js").State} State */

const RESEND_EVERY_MS = 1_500;
const OFFLINE_AFTER_MS = 1_200;
const FOLLOW_WIN_AFTER_MS = 2_800;
const CLOSE_GONE = 4404;
/** Refusals after which the same request may yet succeed. */
const PASSING = ["offline", "unavailable", "rate_limited"];

/** @type {ReturnType<typeof keepSocket> | null} */
let socket = null;
let offlineTimer = 0;
let followTimer = 0;
let resendTimer = 0;
let isCreating = false;
let hasRetriedSeat = false;

/** For messages that only some games have. @type {Record<string, (message: any) => void>} */
export const handlers = {
  state: receive,
  pong: ({ revision }) => revision > table.state.revision && refresh(),
  pick: (pick) => update({ pick }),
  presence: (presence) => update({ presence, presenceAt: performance.now() }),
  error: handleError,
};

/** @param {State} state */
function receive(state) {
  const before = table.state;
  if (state.id !== before.id) return;
  accept(state);
  if (state.next && !before.next) {
    const wait = state.mode === "streak" ? FOLLOW_WIN_AFTER_MS : 0;
    followTimer = setTimeout(follow, wait, state.next, true);
  }
}

/** @param {{code: string, message: string, about: string | null}} error */
function handleError({ code, message, about }) {
  if (about === "pick") return;
  if (code === "not_seated" && !hasRetriedSeat) {
    // The cookie may have changed in another tab since this socket opened.
    hasRetriedSeat = true;
    socket?.reopen();
    if (about === "move") return;
  }
  if (about === "move" && !PASSING.includes(code)) {
    update({ pending: null });
    refresh();
  }
  notify(message);
}

/** @param {string} id @returns {Promise<State>} */
function fetchState(id) {
  return get(`/api/games/${id}`).catch((error) => {
    // The game has been deleted, and the server's own page says so best.
    if (error.code === "not_found") location.reload();
    throw error;
  });
}

async function refresh() {
  const seats = `${table.state.your_seats}`;
  const state = await fetchState(table.state.id).catch(() => null);
  if (!state) return;
  receive(state);
  if (`${state.your_seats}` !== seats) socket?.reopen();
}

/** @param {boolean} isOffline */
function setOffline(isOffline) {
  clearTimeout(offlineTimer);
  offlineTimer = 0;
  if (isOffline === table.isOffline) return;
  update({ isOffline, notice: null });
  announce(isOffline ? gettext("Offline. Reconnecting…") : gettext("Back online."));
}

export function connect() {
  socket?.close();
  socket = keepSocket(`/ws/games/${table.state.id}`, {
    onMessage(message) {
      setOffline(false);
      handlers[message.type]?.(message);
    },
    onOpen() {
      // The server tells each new socket afresh who is there, and which dot is held.
      update({ presence: null, pick: null });
      sendPending();
    },
    onDrop(code) {
      if (code === CLOSE_GONE) refresh();
      // A reconnection that takes a blink is not worth alarming anyone.
      offlineTimer ||= setTimeout(setOffline, OFFLINE_AFTER_MS, true);
    },
    onWake: refresh,
    isUrgent: () => Boolean(table.pending || table.state.clock?.running),
  });
}

/** Moves the page to another game, or to this one under a new cookie. @param {State} state */
export function enter(state) {
  clearTimeout(followTimer);
  const { id, mode, next } = table.state;
  const previousId = mode === "streak" && next === state.id ? id : "";
  if (state.id !== id) table.previousId = previousId;
  accept(state);
  if (location.pathname !== "/") history.replaceState(null, "", `/g/${state.id}`);
  connect();
}

/** @param {string} id @param {boolean} [toLatest] pass over games that ended while the page slept */
export async function follow(id, toLatest = false) {
  clearTimeout(followTimer);
  try {
    let state = await fetchState(id);
    while (toLatest && state.next) state = await fetchState(state.next);
    enter(state);
  } catch (error) {
    notify(explain(error));
    followTimer = setTimeout(follow, RESEND_EVERY_MS, id, toLatest);
  }
}

/** @param {object} options the body of `POST /api/games` */
export async function startGame(options) {
  if (isCreating) return;
  isCreating = true;
  try {
    enter(await post("/api/games", options));
  } catch (error) {
    if (!(error instanceof Refusal && PASSING.includes(error.code))) update({ pending: null });
    notify(explain(error), error instanceof Refusal ? error.url : undefined);
  } finally {
    isCreating = false;
  }
}

/** @param {number | null} dot */
export function sendPick(dot) {
  if (table.state.id) socket?.send({ type: "pick", dot });
  else startGame({ mode: "streak" });
}

/** @param {Move} move */
export function sendMove(move) {
  const ply = table.state.moves.length;
  hasRetriedSeat = false;
  presentMove(move, ply);
  update({ pending: { ply, move }, proposal: null, hint: null, notice: null });
  sendPending();
}

function sendPending() {
  clearTimeout(resendTimer);
  if (!table.pending) return;
  const { ply, move } = table.pending;
  if (table.state.id) socket?.send({ type: "move", ply, line: move.slice(0, 2), colour: move[2] });
  else startGame({ mode: "streak" });
  resendTimer = setTimeout(sendPending, RESEND_EVERY_MS);
}

/** Anything but a move is sent once: the player sees whether it worked.
 * @param {string} type @param {object} fields
 */
export function command(type, fields = {}) {
  if (!socket?.send({ type, ...fields }))
    notify(gettext("You are offline. Try again in a moment."));
}
