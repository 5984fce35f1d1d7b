/** Takes a host who plays from the wall to her game, unless she is playing it on another screen. */

import { get, Refusal } from "../../net/api.js";
import { isOverDays } from "./event.js";

/** @import {LiveEvent, Rules} from "./types" */

/** Long enough for her other tab or device to open the game. */
const LOOK_EVERY_MS = 1_500;
/** Half the time for a first move. After that, the other screen is one that she is not watching. */
const FIRST_MOVE_MS = 15_000;

/** @param {LiveEvent} event @param {Rules} rules */
export function leadToOwnGame(event, { linesPerTurn }) {
  let current = "";

  /** @param {string} id @param {number} waited how long her first move has been due */
  async function look(id, waited) {
    try {
      /** @type {[Schema["State"], Schema["PresenceState"]]} */
      const [game, presence] = await Promise.all([
        get(`/api/games/${id}`),
        get(`/api/games/${id}/presence`),
      ]);
      if (id !== current || game.turn === null) return;
      const [seat] = game.your_seats;
      if (!game.paused) {
        const isOpenElsewhere = presence.seats[seat]?.online;
        if (!isOpenElsewhere || waited >= FIRST_MOVE_MS) return location.assign(`/g/${id}`);
        if (game.moves.length > seat * linesPerTurn) return;
        if (game.turn === seat) waited += LOOK_EVERY_MS;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    if (id === current) setTimeout(look, LOOK_EVERY_MS, id, waited);
  }

  event.watch((state) => {
    const id = isOverDays(state) ? "" : (state.you?.game ?? "");
    if (id && id !== current) setTimeout(look, LOOK_EVERY_MS, id, 0);
    current = id;
  });
}
