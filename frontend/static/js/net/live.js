/** Follows topics on `/ws/live`. Everything in a page that follows any shares one socket. */

import { post } from "./api.js";
import { keepSocket } from "./socket.js";

/**
 * @typedef {object} Listeners
 * @property {(topic: string, state: any) => void} onState at once, and after every change
 * @property {(error: {topic: string, code: string, message: string}) => void} [onError]
 * @property {(isOffline: boolean) => void} [onOffline]
 */

/** @type {Set<Listeners & {names: string[]}>} */
const followers = new Set();
/** Each followed topic's last message, which a later follower gets at once. @type {Map<string, any>} */
const latest = new Map();
/** @type {ReturnType<typeof keepSocket> | null} */
let socket = null;
let isOffline = false;

const followed = () => [...new Set([...followers].flatMap(({ names }) => names))];

/** @param {Listeners} follower @param {any} message */
function deliver(follower, message) {
  if (message.type === "topic") follower.onState(message.topic, message.state);
  else follower.onError?.(message);
}

/** @param {any} message */
function receive(message) {
  const { topic, type, code } = message;
  const audience = [...followers].filter(({ names }) => names.includes(topic));
  if (!audience.length) return;
  // Every poll repeats a refusal.
  if (type === "error" && latest.get(topic)?.code === code) return;
  latest.set(topic, message);
  for (const follower of audience) deliver(follower, message);
}

async function poll() {
  const states = [...latest].filter(([, message]) => message.type === "topic");
  const seen = Object.fromEntries(states.map(([topic, { revision }]) => [topic, revision]));
  const asked = { topics: followed(), seen, hidden: document.hidden };
  const { messages } = await post("/api/poll", asked);
  // Once the socket is back, its states are newer than these.
  if (socket?.isPolling()) messages.forEach(receive);
}

function sendFollow() {
  const topics = followed();
  for (const topic of latest.keys()) if (!topics.includes(topic)) latest.delete(topic);
  socket?.send({ type: "follow", topics });
  // The pong shows that the socket works, even if no topic has anything to say.
  socket?.ping();
}

/** @param {string[]} names @param {Listeners} listeners */
export function followTopics(names, listeners) {
  const follower = { ...listeners, names: /** @type {string[]} */ ([]) };
  followers.add(follower);
  socket ??= keepSocket("/ws/live", {
    onMessage: receive,
    onOpen: sendFollow,
    poll,
    onOffline(value) {
      isOffline = value;
      for (const each of followers) each.onOffline?.(value);
    },
  });

  /** Replaces the topics that this caller follows. @param {string[]} wanted */
  function follow(wanted) {
    if (`${wanted}` === `${follower.names}`) return;
    const added = wanted.filter((topic) => !follower.names.includes(topic));
    follower.names = [...wanted];
    sendFollow();
    // Not at once: the caller may need what `followTopics` returns.
    for (const topic of added.filter((each) => latest.has(each))) {
      queueMicrotask(() => latest.has(topic) && deliver(follower, latest.get(topic)));
    }
  }

  follow(names);
  if (isOffline) queueMicrotask(() => follower.onOffline?.(true));

  return {
    follow,
    close() {
      followers.delete(follower);
      sendFollow();
      if (followers.size) return;
      socket?.close();
      socket = null;
      isOffline = false;
    },
  };
}
