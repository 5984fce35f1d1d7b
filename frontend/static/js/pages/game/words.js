/** The game in sentences, for the status line and screen readers. */

import { penName } from "../../board/board.js";
import { letter } from "../../board/geometry.js";
import { announce, fill } from "../../ui/dom.js";
import { plain, verbatim } from "../../ui/sentences.js";
import { describeEnding } from "./endings.js";
import { isAiGettingReady } from "./getting-ready.js";

/** @import {Table} from "./types" */

/** @param {string} sentence */
export const speak = (sentence) => announce(plain(sentence));

/** @param {Line | Move} line */
export const ends = ([a, b]) => ({
  a: verbatim(letter(Math.min(a, b))),
  b: verbatim(letter(Math.max(a, b))),
});

/** @param {Table} table @param {number} colour */
export function describeSafe(table, colour) {
  const count = table.safeCount(colour);
  // Translators: a count of safe lines, where there is very little room.
  return fill(ngettext("%(count)s safe", "%(count)s safe", count), { count });
}

/** @param {Table} table @param {Move} move @param {number} ply */
export function describeMove(table, move, ply) {
  const seat = table.seatAt(ply);
  const isMine = seat === table.mySeat();
  let text = isMine
    ? gettext("You joined %(a)s and %(b)s.")
    : gettext("%(name)s joined %(a)s and %(b)s.");
  if (table.choosesColour()) {
    text = isMine
      ? gettext("You joined %(a)s and %(b)s in %(pen)s.")
      : gettext("%(name)s joined %(a)s and %(b)s in %(pen)s.");
  }
  if (ply < table.state.start_ply) text = gettext("%(a)s and %(b)s start joined in %(pen)s.");
  return fill(text, {
    ...ends(move),
    name: table.nameOf(seat),
    pen: penName(table.penOf(move[2])),
  });
}

/** @param {Table} table @param {number} turn */
function describeTurn(table, turn) {
  const name = table.nameOf(turn);
  if (isAiGettingReady(table)) return fill(gettext("%(name)s is getting ready…"), { name });
  if (table.state.seats[turn].kind === "ai")
    return fill(gettext("%(name)s is thinking…"), { name });
  const text =
    turn === table.mySeat() ? gettext("Your turn") : fill(gettext("%(name)s to move"), { name });
  if (table.rules.linesPerTurn === 1) return text;
  const number = (table.shownMoves().length % 2) + 1;
  // Translators: `turn` is a headline, such as "Your turn".
  return fill(gettext("%(turn)s: line %(number)s of 2"), { turn: text, number });
}

/** @param {Table} table */
function instructions(table) {
  const { state, rules } = table;
  if (!table.isSeated()) return gettext("You are watching this game.");
  const isMine = state.your_seats.includes(table.shownTurn() ?? -1);
  const colours = rules.sharesColours ? [...state.poison.keys()] : [table.colourInHand()];
  if (isMine && rules.goal !== "make" && !colours.some((colour) => table.safeCount(colour)))
    return gettext("You have no safe line left. Any line loses.");
  return (
    rules.words?.instruction ??
    gettext("Tap two dots, or drag between them. Never close a triangle of your own colour.")
  );
}

/** The two lines under the board.
 * @param {Table} table @param {string} [advice] takes the place of the instructions
 * @returns {[string, string]}
 */
export function describeStatus(table, advice) {
  const { state, replayAt, proposal } = table;
  const turn = table.shownTurn();
  if (replayAt !== null) {
    const last = replayAt - 1;
    return [
      fill(gettext("Line %(number)s of %(total)s"), {
        number: replayAt,
        total: state.moves.length,
      }),
      replayAt ? describeMove(table, state.moves[last], last) : gettext("The empty board."),
    ];
  }
  if (table.isOffline) {
    const kept = gettext("Your line is kept, and will be sent when you are back.");
    const saved = state.terms.streak
      ? gettext("Your streak is safe. This game goes on when you are back.")
      : gettext("The game is saved.");
    return [gettext("Offline. Reconnecting…"), table.pending ? kept : saved];
  }
  if (table.isOver()) return describeEnding(table);
  if (turn === null) return [gettext("Waiting for players"), ""];
  if (state.held_for !== null) {
    const text = gettext("%(name)s is away. The game waits for them, or for your teacher.");
    const isBack = state.held_for === table.mySeat();
    const away = fill(text, { name: table.nameOf(state.held_for) });
    return [gettext("On hold"), isBack ? gettext("Your game has waited for you.") : away];
  }
  if (state.paused)
    return [gettext("Paused"), gettext("All games are paused. This one will wait.")];
  if (proposal) {
    const next = table.loses(proposal)
      ? gettext("That line loses. Confirm it, or choose another.")
      : gettext("Confirm it, or choose another line.");
    return [fill(gettext("Join %(a)s and %(b)s?"), ends(proposal)), next];
  }
  return [describeTurn(table, turn), advice || instructions(table)];
}
