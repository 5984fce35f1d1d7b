/** Builds the game page, once, from what every game has and the parts that its kind adds. */

import { pupil } from "../../ui/settings.js";
import { createSession } from "./session.js";
import { mountBoard, mountMoveList, mountStatus } from "./stage.js";
import { mountTools } from "./tools.js";
import { describeMove, describeStatus, speak } from "./words.js";

/** @import {Part, Table, Transport} from "./types" */

/** A screen reader misses what is said while the page is still opening. */
const SPEAK_AFTER_MS = 700;

/** Keeps the address on the game that the table shows. @param {Table} table */
function mountAddress(table) {
  let shownId = table.state.id;
  let isLeaving = false;
  table.watch(() => {
    const { id, next, event } = table.state;
    if (id !== shownId && location.pathname !== "/") history.replaceState(null, "", `/g/${id}`);
    shownId = id;
    // So that the turn notice does not announce the game to which this page is about to go.
    if (table.isNextNew && table.isAwaited()) document.body.dataset.nextGame = `/g/${next}`;
    if (!table.isGone || isLeaving || document.body.dataset.handedOn) return;
    isLeaving = true;
    // Their place or their sitting has ended, or the game is deleted. Another page says so.
    if (event) location.replace(`/j/${event}#out`);
    else if (pupil) location.replace("/join?left");
    else location.reload();
  });
}

/** The lines that were drawn before the player arrived, such as the AI's. @param {Table} table */
function speakOpening(table) {
  const { moves, start_ply, your_seats, turn } = table.state;
  const opening = moves.flatMap((move, ply) => (ply < start_ply ? [] : [{ move, ply }]));
  const isFirstTurn = !opening.some(({ ply }) => your_seats.includes(table.seatAt(ply)));
  if (!opening.length || !isFirstTurn || !your_seats.includes(turn ?? -1)) return;
  const sentences = opening.map(({ move, ply }) => describeMove(table, move, ply));
  table.after(SPEAK_AFTER_MS, () => speak(`${sentences.join(" ")} ${describeStatus(table)[0]}`));
}

/** @param {Table} table @param {Transport} transport @param {Part[]} parts */
export function buildPage(table, transport, parts) {
  const session = createSession(table, transport);
  if (table.isOnServer) mountAddress(table);
  mountBoard(table, session);
  mountMoveList(table);
  mountStatus(table, parts);
  mountTools(table, session, parts);
  for (const part of parts) part.mount?.(table, session);
  session.start();
  speakOpening(table);
}
