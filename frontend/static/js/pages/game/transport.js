/** The transport to the server: a game's socket, and HTTP for as long as that does not work. */

import { get, post } from "../../net/api.js";
import { keepSocket, pingMessage } from "../../net/socket.js";

/** @import {Connection, ConnectionListeners, State, Transport} from "./types" */

const POLLS_PER_PRESENCE = 3;
const CLOSE_GONE = 4404;

/** @param {string} id @returns {Promise<State>} */
const readGame = (id) => get(`/api/games/${id}`);

/** Does with requests what the socket does, and answers with the socket's messages.
 * @param {State} game @param {ConnectionListeners} listeners
 */
function overHttp({ id, terms, your_seats }, { onMessage, onStale }) {
  let isSeated = your_seats.length > 0;
  let polls = 0;

  /** @param {object} message @returns {Promise<State>} */
  const postMessage = (message) => post(`/api/games/${id}/messages`, message);

  const read = () =>
    readGame(id).catch((error) => {
      if (error.code === "not_found") onStale();
      throw error;
    });

  return {
    /** @type {Connection["send"]} */
    send(sent) {
      // A held dot is of no interest by the time that the others poll.
      if (sent.type === "pick") return;
      postMessage(sent).then(onMessage, ({ code, message }) =>
        onMessage({ type: "error", code, message, about: sent.type }),
      );
    },

    async poll() {
      // A ping, unlike a read, shows the others that this player is still here.
      const isWatched = terms.presence && isSeated;
      const state = await (isWatched ? postMessage(pingMessage()).catch(read) : read());
      isSeated = state.your_seats.length > 0;
      onMessage(state);
      if (!terms.presence || polls++ % POLLS_PER_PRESENCE) return;
      onMessage(await get(`/api/games/${id}/presence`));
    },
  };
}

/** @type {Transport} */
export const serverTransport = {
  create: (options) => post("/api/games", options),
  read: readGame,
  unfinished: async () => (await get("/api/games")).games,
  hint: (id) => get(`/api/games/${id}/hint`),

  connect(game, listeners) {
    let isClosed = false;
    const http = overHttp(game, {
      ...listeners,
      onMessage: (message) => isClosed || listeners.onMessage(message),
    });
    const socket = keepSocket(`/ws/games/${game.id}`, {
      ...listeners,
      onDrop: (code) => code === CLOSE_GONE && listeners.onStale(),
      onWake: listeners.onStale,
      poll: http.poll,
    });
    return {
      send(message) {
        if (socket.isPolling() || !socket.send(message)) http.send(message);
      },
      reopen: socket.reopen,
      close() {
        isClosed = true;
        socket.close();
      },
    };
  },
};
