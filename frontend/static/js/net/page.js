/** Reads one of the site's pages, for a script that swaps parts of it into the open one. */

import { Refusal } from "./api.js";

const TIMEOUT_MS = 10_000;

/** Fails with a `Refusal`, as the API does. @param {string} path */
export async function readPage(path) {
  const request = new AbortController();
  const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
  const markup = await fetch(path, { signal: request.signal })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  clearTimeout(timeout);
  if (markup) return new DOMParser().parseFromString(markup, "text/html");
  const message = gettext("Cannot reach the server. Check your connection and try again.");
  throw new Refusal({ code: "offline", message });
}
