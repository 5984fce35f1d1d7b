/** The JSON API. Every failure, a dead network included, is a `Refusal` with a sentence to show. */

const TIMEOUT_MS = 10_000;

export class Refusal extends Error {
  /** @param {{code: string, message: string, url?: string, entry?: object}} problem */
  constructor({ code, message, url, entry }) {
    super(message);
    this.code = code;
    this.url = url;
    this.entry = entry;
    /** Whether the same request may yet succeed. */
    this.isPassing = ["offline", "unavailable", "rate_limited"].includes(code);
  }
}

/** @param {string} path @param {RequestInit} init @param {"json" | "text"} readAs
 * @returns {Promise<any>}
 */
export async function call(path, init, readAs = "json") {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  let answer;
  try {
    const response = await fetch(path, { ...init, signal: request.signal });
    answer = await response[readAs]();
    if (response.ok) return answer;
  } catch {
    // No answer, or a proxy's error page: either way the server is out of reach.
  } finally {
    clearTimeout(timeout);
  }
  const message = gettext("Cannot reach the server. Check your connection and try again.");
  throw new Refusal(answer?.error ?? { code: "offline", message });
}

/** A page would rather say that a board is being solved than wait. @param {string} path */
export const get = (path) => call(path, { headers: { Prefer: "respond-async" } });

/** The last request that may yet make a newcomer a player, or null once one has.
 * @type {Promise<unknown> | null}
 */
let introduction = Promise.resolve();

/** Requests go one at a time until one succeeds: two with no cookie would make two guests.
 * @param {string} path @param {object} body @param {string} method
 */
export function post(path, body = {}, method = "POST") {
  if (!introduction) return send(path, body, method);
  const answer = introduction.then(() => send(path, body, method));
  introduction = answer.then(
    () => {
      introduction = null;
    },
    () => {},
  );
  return answer;
}

/** @param {string} path @param {object} body @param {string} method */
function send(path, body, method) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return call(path, { method, headers, body: JSON.stringify(body) });
}

/** The sentence for a caught refusal; anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
