/** The player's lines, from being drawn until they are acknowledged. A reload loses none. */

import { recall, remember } from "../../ui/settings.js";
import { speak } from "./words.js";

/** @import {Sent, Table} from "./types" */

export const RESEND_EVERY_MS = 1_500;

/** The lines that this device has drawn and no server has stored, by game.
 * @returns {Record<string, Pick<Table, "pending" | "queued">>}
 */
const unsentLines = () => recall("unsent", {});

/** @param {Table} table @param {(message: Sent) => void} send */
export function createOutbox(table, send) {
  let resendTimer = 0;

  /** @param {boolean} [keeps] false to forget this game's lines */
  function store(keeps = true) {
    const { state, pending, queued } = table;
    const { [state.id]: before, ...others } = unsentLines();
    if (pending && keeps) remember("unsent", { ...others, [state.id]: { pending, queued } });
    else if (before) remember("unsent", others);
  }

  /** Takes up what was unsent when the page was last closed, if it is still the player's to draw. */
  function restore() {
    const { id, moves, terms } = table.state;
    const { "": first, ...others } = unsentLines();
    // A line on the blank board belongs to the streak game that it may have begun.
    const isOwnStreak = terms.streak && table.isSeated();
    if (first && isOwnStreak) remember("unsent", others);
    const unsent = others[id] ?? (isOwnStreak ? first : undefined);
    if (unsent?.pending?.ply === moves.length && table.canMove()) table.update(unsent);
    store();
  }

  function resend() {
    clearTimeout(resendTimer);
    if (!table.pending) return;
    const { ply, move, revision } = table.pending;
    resendTimer = table.after(RESEND_EVERY_MS, resend);
    send({ type: "move", ply, line: [move[0], move[1]], colour: move[2], revision });
  }

  /** Sends a line now, or once the one before it is acknowledged. @param {Move} move */
  function add(move) {
    const { id, moves, revision } = table.state;
    const drawn = { held: null, proposal: null };
    if (table.pending) {
      table.update({ ...drawn, queued: { move, wasMarked: table.loses(move) } });
      return store();
    }
    const pending = { ply: moves.length, move, revision: id ? revision : undefined };
    table.update({ ...drawn, pending, queued: null, hint: null, notice: null });
    store();
    resend();
  }

  /** Goes on to the queued line, now that the pending one is settled. */
  function advance() {
    const { queued } = table;
    // Its danger mark could not be shown in time, so the player gets to think again.
    if (queued && !queued.wasMarked && table.loses(queued.move)) {
      table.update({ queued: null, proposal: queued.move });
      speak(gettext("That line loses. Confirm it, or choose another."));
    } else if (queued) add(queued.move);
    store();
  }

  function drop() {
    table.update({ pending: null, queued: null });
    store();
  }

  return { add, advance, resend, drop, store, restore };
}
