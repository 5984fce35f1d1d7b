/** Reads one of the site's pages, for a script that swaps parts of it into the open one. */

import { call } from "./api.js";

/** Fails with a `Refusal`, as the API does. @param {string} path */
export async function readPage(path) {
  return new DOMParser().parseFromString(await call(path, {}, "text"), "text/html");
}
