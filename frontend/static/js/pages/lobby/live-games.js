/** Paired games as small boards. Each keeps its place until it ends, so that none slips away. */

import { createSmallBoard } from "../../board/small-board.js";
import { byId, make, shownName } from "../../ui/dom.js";
import { boardView } from "../events/seats.js";

const MOST_BOARDS = 6;
/** Long enough to see how a game ended. */
const FINISHED_STAYS_MS = 4_000;

/** @typedef {Schema["State"]} Game */

/** @param {import("./types").Page["variants"]} variants @param {() => void} onChange */
export function createLiveGames(variants, onChange) {
  /** @type {Map<string, {item: HTMLElement, board?: ReturnType<typeof createSmallBoard>}>} */
  const shown = new Map();
  /** @type {Set<string>} */
  const ended = new Set();
  /** @type {string[]} */
  let listed = [];

  /** @param {HTMLElement} [vacated] */
  function fillPlaces(vacated) {
    const fresh = listed.filter((id) => !shown.has(id) && !ended.has(id));
    for (const id of fresh.slice(0, MOST_BOARDS - shown.size)) {
      const item = make("li");
      shown.set(id, { item });
      byId("live-games").insertBefore(item, vacated ?? null);
    }
    vacated?.remove();
    byId("no-games").hidden = shown.size > 0;
    onChange();
  }

  /** @param {string} id */
  function retire(id) {
    const item = shown.get(id)?.item;
    shown.delete(id);
    fillPlaces(item);
  }

  return {
    topics: () => [...shown.keys()].map((id) => `game:${id}`),
    /** @param {string[]} ids */
    choose(ids) {
      listed = ids;
      fillPlaces();
    },
    /** @param {Game} game */
    show(game) {
      const { id, variant, status, seats } = game;
      const place = shown.get(id);
      if (!place) return;
      if (!place.board) {
        const picture = make("span");
        const names = seats.map(({ name }, seat) =>
          make("bdi", { class: `small pen-${seat}`, translate: "no" }, shownName(name)),
        );
        place.board = createSmallBoard(picture, variants[variant]);
        place.item.append(make("a", { class: "card", href: `/g/${id}` }, picture, ...names));
      }
      place.board.show(boardView(game));
      if (status === "playing" || ended.has(id)) return;
      ended.add(id);
      setTimeout(retire, FINISHED_STAYS_MS, id);
    },
  };
}
