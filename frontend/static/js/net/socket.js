/** A socket that keeps itself open, and polls over HTTP for as long as it cannot. */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3_000;
/** While polling works the socket is probably blocked, and can wait. */
const RETRY_WHILE_POLLING_MS = 10_000;
const PING_EVERY_MS = 5_000;
/** Where seconds do not matter, one ping in this many is enough. */
const RELAXED_PINGS = 3;
const ANSWER_WITHIN_MS = 5_000;
const POLL_EVERY_MS = 900;
const POLL_RARELY_MS = 3_000;

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} onMessage
 * @property {() => void} [onOpen]
 * @property {(closeCode?: number) => void} [onDrop]
 * @property {() => boolean} [isUrgent] whether a dead line should be noticed within seconds
 * @property {() => void} [onWake] the page is back in front, or the network is
 * @property {() => Promise<unknown>} [poll] fetches what the socket would have brought
 * @property {(isOffline: boolean) => void} [onOffline] neither way works, or one does again
 */

/** It says whether the player is looking, since only those who are not get a notification. */
export const pingMessage = () => ({ type: "ping", ...(document.hidden && { hidden: true }) });

/** @param {string} path @param {Listeners} listeners */
export function keepSocket(path, listeners) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let retry = 0;
  let deadline = 0;
  let nextPoll = 0;
  let isPolling = false;
  let isOffline = false;
  const lifetime = new AbortController();
  const { signal } = lifetime;

  function open() {
    discard();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    expectAnswer();
    socket.onopen = () => {
      if (document.hidden) ping();
      listeners.onOpen?.();
    };
    socket.onclose = drop;
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      // A socket that is only opened to be refused must not reset the back-off.
      if (message.type !== "error") failures = 0;
      clearTimeout(deadline);
      deadline = 0;
      stopPolling();
      setOffline(false);
      listeners.onMessage(message);
    };
  }

  function discard() {
    clearTimeout(retry);
    clearTimeout(deadline);
    deadline = 0;
    // The socket's next message calls this off.
    if (listeners.poll) nextPoll ||= setTimeout(poll, POLL_EVERY_MS);
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  /** @param {Event} [event] */
  function drop(event) {
    discard();
    const longest = isPolling && !isOffline ? RETRY_WHILE_POLLING_MS : LONGEST_RETRY_MS;
    // Jitter keeps a whole class from coming back in the same instant.
    const wait = Math.min(longest, FIRST_RETRY_MS * 2 ** failures++);
    retry = setTimeout(open, wait * (0.5 + Math.random() / 2));
    listeners.onDrop?.(event instanceof CloseEvent ? event.code : undefined);
  }

  async function poll() {
    const [timer, startedAt] = [nextPoll, performance.now()];
    const isCurrent = () => nextPoll === timer;
    isPolling = true;
    const overdue = setTimeout(() => isCurrent() && setOffline(true), POLL_RARELY_MS);
    const failure = await listeners.poll?.().then(
      () => null,
      (error) => error,
    );
    clearTimeout(overdue);
    if (!isCurrent()) return;
    const wait = failure || document.hidden ? POLL_RARELY_MS : POLL_EVERY_MS;
    nextPoll = setTimeout(poll, startedAt + wait - performance.now());
    setOffline(["offline", "unavailable"].includes(failure?.code));
    if (failure && !failure.code) throw failure;
  }

  function stopPolling() {
    clearTimeout(nextPoll);
    nextPoll = 0;
    isPolling = false;
  }

  /** @param {boolean} value */
  function setOffline(value) {
    if (value === isOffline) return;
    isOffline = value;
    listeners.onOffline?.(value);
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
    if (send(pingMessage())) expectAnswer();
  }

  function wake() {
    // A phone may stop the page before any answer comes.
    if (document.hidden) return void send(pingMessage());
    if (socket) ping();
    else open();
    listeners.onWake?.();
  }

  let ticks = 0;
  const pinger = setInterval(() => {
    if (++ticks % RELAXED_PINGS === 0 || listeners.isUrgent?.()) ping();
  }, PING_EVERY_MS);
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  addEventListener("offline", drop, { signal });
  open();

  return {
    send,
    ping,
    reopen: open,
    /** A proxy may let a socket open and then pass nothing, so this is not the lack of one. */
    isPolling: () => isPolling,
    close() {
      lifetime.abort();
      clearInterval(pinger);
      discard();
      stopPolling();
    },
  };
}
