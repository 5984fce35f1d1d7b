/** One pairing, opened: how it stands, and its games as they are played. */

import { createSmallBoard } from "../../board/small-board.js";
import { followTopics } from "../../net/live.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { setSentence } from "../../ui/sentences.js";
import { boardView, createSeats } from "../events/seats.js";
import { mountCorrections } from "./corrections.js";
import { pairingStanding, pairingTitle, roundName } from "./words.js";

/** @import {Control, Game, Rules, Schedule} from "./types" */

/** @param {string} id @param {Rules} rules @param {((game: string) => void) | undefined} project */
function createGame(id, rules, project) {
  const [caption, picture, seats] = [make("strong"), make("span"), make("span")];
  const opener = project ? make("button", { type: "button" }) : make("a", { href: `/g/${id}` });
  opener.append(caption, picture, seats);
  opener.addEventListener("click", () => project?.(id));
  const board = createSmallBoard(picture, { dots: rules.dots });
  const showSeats = createSeats(seats, rules);
  board.show({ lines: [] });
  return {
    item: make("li", {}, opener),
    caption,
    /** @param {Game} game @param {boolean} hidesNames */
    show(game, hidesNames) {
      board.show(boardView(game));
      showSeats(game, hidesNames);
      // Without `replay`, the link leads on to the latest game of the match.
      if (!project && game.turn === null) opener.setAttribute("href", `/g/${id}?replay`);
    },
  };
}

/** @param {Rules} rules @param {Control | undefined} control @param {boolean} isWall */
export function mountPairingDialog(rules, control, isWall) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("pairing-dialog"));
  const corrections = control && mountCorrections(control, () => dialog.close());
  const project = isWall
    ? (/** @type {string} */ game) => control?.("spotlight", { game }, byId("pairing-problem"))
    : undefined;
  /** @type {Map<string, ReturnType<typeof createGame>>} */
  let games = new Map();
  /** @type {Schedule} */
  let schedule;
  let key = "";

  const topics = followTopics([], {
    onState: (_, game) =>
      games.get(game.id)?.show(game, isWall && Boolean(schedule.state.hides_names)),
  });

  /** @param {string[]} counted @param {string[]} voided */
  function showGames(counted, voided) {
    const ids = [...counted, ...voided];
    if (`${ids}` !== `${[...games.keys()]}`) {
      games = new Map(ids.map((id) => [id, games.get(id) ?? createGame(id, rules, project)]));
      byId("pairing-games").replaceChildren(...[...games.values()].map(({ item }) => item));
      topics.follow(ids.map((id) => `game:${id}`));
    }
    for (const [id, { caption }] of games) {
      const number = counted.indexOf(id) + 1;
      const text = number ? gettext("Game %(number)s") : gettext("It counts for nobody.");
      setText(caption, fill(text, { number }));
    }
  }

  function show() {
    const pairing = schedule.byKey.get(key);
    if (!pairing) return dialog.close();
    setSentence(byId("pairing-title"), pairingTitle(schedule, pairing));
    setText(byId("pairing-round"), roundName(schedule, pairing.round));
    setSentence(byId("pairing-standing"), pairingStanding(schedule, pairing));
    showGames(pairing.games ?? [], pairing.void_games ?? []);
    corrections?.show(schedule, pairing);
  }

  dialog.addEventListener("close", () => dialog.open || showGames([], []));
  return {
    /** @param {string} pressed a pairing's key */
    open(pressed) {
      key = pressed;
      corrections?.reset();
      if (!dialog.open) dialog.showModal();
      show();
    },
    /** @param {Schedule} latest */
    show(latest) {
      schedule = latest;
      if (dialog.open) show();
    },
  };
}
