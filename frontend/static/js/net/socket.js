/** A socket that keeps itself open: it reconnects with back-off, and notices a dead line. */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3_000;
const PING_EVERY_MS = 5_000;
/** Where seconds do not matter, one ping in this many is enough. */
const RELAXED_PINGS = 3;
const ANSWER_WITHIN_MS = 5_000;

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} onMessage
 * @property {() => void} [onOpen]
 * @property {(closeCode?: number) => void} [onDrop]
 * @property {() => boolean} [isUrgent] whether a dead line should be noticed within seconds
 * @property {() => void} [onWake] the page is back in front, or the network is
 */

/** @param {string} path @param {Listeners} listeners */
export function keepSocket(path, listeners) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let retry = 0;
  let deadline = 0;
  const lifetime = new AbortController();

  function open() {
    discard();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    expectAnswer();
    socket.onopen = () => listeners.onOpen?.();
    socket.onclose = drop;
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      // A socket that is only opened to be refused must not reset the back-off.
      if (message.type !== "error") failures = 0;
      clearTimeout(deadline);
      deadline = 0;
      listeners.onMessage(message);
    };
  }

  function discard() {
    clearTimeout(retry);
    clearTimeout(deadline);
    deadline = 0;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  /** @param {Event} [event] */
  function drop(event) {
    discard();
    // Jitter keeps a whole class from coming back in the same instant.
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    retry = setTimeout(open, wait * (0.5 + Math.random() / 2));
    listeners.onDrop?.(event instanceof CloseEvent ? event.code : undefined);
  }

  function expectAnswer() {
    deadline ||= setTimeout(drop, ANSWER_WITHIN_MS);
  }

  /** @param {object} message @returns {boolean} whether it left */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function ping() {
    if (send({ type: "ping" })) expectAnswer();
  }

  function wake() {
    if (document.hidden) return;
    if (socket) ping();
    else open();
    listeners.onWake?.();
  }

  let ticks = 0;
  const pinger = setInterval(() => {
    if (++ticks % RELAXED_PINGS === 0 || listeners.isUrgent?.()) ping();
  }, PING_EVERY_MS);
  const { signal } = lifetime;
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("offline", drop, { signal });
  open();

  return {
    send,
    reopen: open,
    close() {
      lifetime.abort();
      clearInterval(pinger);
      discard();
    },
  };
}
