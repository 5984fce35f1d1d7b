/** One game, large, with replay. It opens on every screen that has the controls. */

import { createBoard } from "../../board/board.js";
import { followTopics } from "../../net/live.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { mountRulings } from "./rulings.js";
import { boardView, createSeats, nameIn } from "./seats.js";

/** @import {Control, Game, LiveEvent, Rules} from "./types" */

/** The game as it stood after `ply` lines.
 * @param {Game} game @param {number} ply @param {Rules} rules @returns {Game}
 */
function rewound(game, ply, { linesPerTurn }) {
  const turn = Math.floor(ply / linesPerTurn) % game.seats.length;
  return { ...game, moves: game.moves.slice(0, ply), turn, result: null };
}

/** @param {LiveEvent} event @param {Rules} rules @param {Control} control */
export function mountSpotlight(event, rules, control) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("spotlight"));
  const element = byId("spotlight-board").appendChild(make("div", { class: "board" }));
  const board = createBoard(element, { dots: rules.dots });
  const showSeats = createSeats(byId("spotlight-seats"), rules);
  const showRulings = mountRulings(control, Boolean(event.state?.format));
  /** @type {Game | null} */
  let game = null;
  let id = "";
  /** How many lines the replay shows; null to follow the game. @type {number | null} */
  let replayAt = null;

  function show() {
    const shown = game && replayAt !== null ? rewound(game, replayAt, rules) : game;
    const lines = shown?.moves ?? [];
    board.show({ ...(shown ? boardView(shown) : { lines }), goal: rules.goal });
    const hidesNames = Boolean(event.state?.hides_names);
    showRulings(game, shown?.seats.map((_, seat) => nameIn(shown, seat, hidesNames, rules)) ?? []);
    if (!game || !shown) return;
    showSeats(shown, hidesNames);
    const going = game.held_for === null ? gettext("Being played") : gettext("On hold");
    const live = game.status === "playing" ? going : gettext("Game over");
    const replay = pgettext("the title over an earlier position of a game", "Replay");
    setText(byId("spotlight-title"), shown === game ? live : replay);
    const count = { number: lines.length, total: game.moves.length };
    setText(byId("spotlight-step"), fill(gettext("Line %(number)s of %(total)s"), count));
  }

  /** @param {number} steps */
  function step(steps) {
    const total = game?.moves.length ?? 0;
    const ply = Math.max(0, Math.min(total, (replayAt ?? total) + steps));
    replayAt = ply === total ? null : ply;
    show();
  }

  const topics = followTopics([], {
    onState(_, state) {
      if (state.id !== id) return;
      game = state;
      show();
    },
  });

  event.watch(({ spotlight }) => {
    if ((spotlight ?? "") !== id) {
      [id, game, replayAt] = [spotlight ?? "", null, null];
      topics.follow(id ? [`game:${id}`] : []);
      if (!id) dialog.close();
      else if (!dialog.open) dialog.showModal();
    }
    show();
  });

  dialog.addEventListener("close", () => id && control("spotlight"));
  dialog.addEventListener("keydown", ({ key }) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (steps) step(steps);
  });
  for (const button of dialog.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(Number(button.getAttribute("data-step"))));
  }
}
