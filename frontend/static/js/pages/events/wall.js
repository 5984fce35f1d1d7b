/** Every live board at once, with those that need the teacher first. */

import { createSmallBoard } from "../../board/small-board.js";
import { followTopics } from "../../net/live.js";
import { byId, make } from "../../ui/dom.js";
import { makeButton } from "../../ui/elements.js";
import { isOverDays } from "./event.js";
import { asClock } from "./figures.js";
import { boardView, createSeats } from "./seats.js";

/** @import {Game, LiveEvent, Rules} from "./types" */

/** A socket follows 100 topics. The event, the projected game and the host's own news take three. */
const MOST_BOARDS = 97;
const SIZES = [
  { name: "handful", most: 3 },
  { name: "few", most: 8 },
  { name: "some", most: 24 },
];
const LONG_MOVE_MS = 40_000;
/** Long enough to see how a game ended. */
const FINISHED_STAYS_MS = 4_000;
/** Nothing is rearranged this soon after a pointer has moved over the wall. */
const STILL_FOR_MS = 2_000;

/** @param {Rules} rules @param {() => void} onPress */
function createCard(rules, onPress) {
  const [picture, seats] = [make("span"), make("span")];
  return {
    item: make("li", { class: "game-card" }, makeButton({}, onPress, picture, seats)),
    board: createSmallBoard(picture, { dots: rules.dots }),
    showSeats: createSeats(seats, rules),
    game: /** @type {Game | null} */ (null),
    gameAt: 0,
    /** When the event last listed it. */
    listedAt: 0,
    urgency: 0,
  };
}

/** @param {LiveEvent} event @param {Rules} rules @param {(game: string) => void} project */
export function mountWall(event, rules, project) {
  const wall = byId("wall");
  /** @type {Map<string, ReturnType<typeof createCard>>} */
  const cards = new Map();
  let pointedAt = -Infinity;

  const topics = followTopics([], {
    onState(_, game) {
      const card = cards.get(game.id);
      if (!card) return;
      Object.assign(card, { game, gameAt: performance.now() });
      card.board.show(boardView(game));
      showNotes(card);
    },
  });

  /** @param {ReturnType<typeof createCard>} card */
  function showNotes(card) {
    const { game } = card;
    if (!game) return;
    const { members = [], hides_names = false } = event.state ?? {};
    const isHurried = !(event.state && isOverDays(event.state));
    const away = members.filter((each) => isHurried && each.game === game.id && !each.present);
    const waited = game.paused ? 0 : game.waited_ms + performance.now() - card.gameAt;
    const isSlow = isHurried && game.turn !== null && waited > LONG_MOVE_MS;
    const notes = game.seats.map(({ name }, seat) => {
      if (game.held_for === seat) return pgettext("beside the name of an absent pupil", "held");
      if (away.some((each) => each.name === name)) return gettext("away");
      return isSlow && game.turn === seat ? asClock(waited) : "";
    });
    card.urgency = away.length || game.held_for !== null ? 2 : Number(isSlow);
    card.item.classList.toggle("needs-help", card.urgency > 0);
    card.showSeats(game, hides_names, notes);
  }

  function arrange() {
    const now = performance.now();
    const { members = [], status, activity } = event.state ?? {};
    for (const { game } of members) {
      if (!game || (!cards.has(game) && cards.size >= MOST_BOARDS)) continue;
      const card = cards.get(game) ?? createCard(rules, () => project(game));
      if (!cards.has(game)) wall.append(card.item);
      cards.set(game, card);
      card.listedAt = now;
    }
    cards.forEach(showNotes);
    if (now - pointedAt > STILL_FOR_MS) {
      for (const [id, card] of cards) {
        if (now - card.listedAt < FINISHED_STAYS_MS) continue;
        card.item.remove();
        cards.delete(id);
      }
      // By style, since moving an element would take the keyboard's focus from it.
      for (const { item, urgency } of cards.values()) item.style.order = `${-urgency}`;
      wall.dataset.size = SIZES.find(({ most }) => cards.size <= most)?.name ?? "many";
    }
    wall.hidden = status === "ended" || Boolean(activity);
    topics.follow([...cards.keys()].map((id) => `game:${id}`));
  }

  for (const type of ["pointermove", "pointerdown"]) {
    wall.addEventListener(type, () => {
      pointedAt = performance.now();
    });
  }
  event.watch(arrange);
  setInterval(arrange, 1_000);
}
