/** Waiting for a board that the server is solving for the first time. */

import { get } from "../../net/api.js";

const ASK_EVERY_MS = 1_000;

/** @param {string} id @param {() => unknown} then @param {() => boolean} isWanted */
export function whenSolved(id, then, isWanted = () => true) {
  setTimeout(async () => {
    const board = await get(`/api/boards/${id}`).catch(() => null);
    if (!isWanted()) return;
    if (board && !board.working) then();
    else whenSolved(id, then, isWanted);
  }, ASK_EVERY_MS);
}
