/** The game in sentences, for the status line, the result card and screen readers. */

import { penName } from "../../board/board.js";
import { letter } from "../../board/geometry.js";
import { fill } from "../../ui/dom.js";
import {
  absentee,
  colourInHand,
  isOver,
  mySeat,
  nameOf,
  rules,
  safeCount,
  seatAt,
  shownMoves,
  shownTurn,
  table,
} from "./table.js";

/** @param {Line | Move} line */
export const ends = ([a, b]) => ({ a: letter(Math.min(a, b)), b: letter(Math.max(a, b)) });

/** @param {Move} move @param {number} ply */
export function describeMove(move, ply) {
  const seat = seatAt(ply);
  const values = { ...ends(move), name: nameOf(seat), pen: penName(move[2]) };
  if (seat === mySeat()) {
    const mine = rules.sharesColours
      ? gettext("You joined %(a)s and %(b)s in %(pen)s.")
      : gettext("You joined %(a)s and %(b)s.");
    return fill(mine, values);
  }
  const theirs = rules.sharesColours
    ? gettext("%(name)s joined %(a)s and %(b)s in %(pen)s.")
    : gettext("%(name)s joined %(a)s and %(b)s.");
  return fill(theirs, values);
}

/** A headline and its reason. @returns {[string, string]} */
export function describeEnding() {
  const { result, aborted, seats } = table.state;
  if (!result) {
    const reasons = {
      expired: gettext("Nobody took up the invitation within a day."),
      moderator: gettext("A moderator ended this game."),
    };
    const reason = Object.entries(reasons).find(([name]) => name === aborted)?.[1];
    return [gettext("Game called off"), reason ?? gettext("It counts for nobody.")];
  }
  const { loser, dots } = result;
  const isMe = loser === mySeat();
  let headline = fill(gettext("%(name)s loses"), { name: nameOf(loser) });
  if (isMe) headline = gettext("You lose");
  else if (mySeat() !== null) {
    headline = seats.length > 2 ? gettext("You share the win!") : gettext("You win!");
  } else if (seats.length === 2)
    headline = fill(gettext("%(name)s wins"), { name: nameOf(1 - loser) });

  /** @type {Record<string, [string, string]>} */
  const reasons = {
    closed:
      dots.length > 3
        ? [gettext("You fully joined %(dots)s."), gettext("%(name)s fully joined %(dots)s.")]
        : [
            gettext("You closed the triangle %(dots)s."),
            gettext("%(name)s closed the triangle %(dots)s."),
          ],
    resigned: [gettext("You resigned."), gettext("%(name)s resigned.")],
    timeout: [gettext("You ran out of time."), gettext("%(name)s ran out of time.")],
    abandoned: [gettext("You left the game."), gettext("%(name)s left the game.")],
    moderator: [gettext("A moderator ended this game."), gettext("A moderator ended this game.")],
  };
  const values = { name: nameOf(loser), dots: dots.map(letter).join("–") };
  return [headline, fill(reasons[result.reason][isMe ? 0 : 1], values)];
}

/** @param {number} turn */
function describeTurn(turn) {
  const name = nameOf(turn);
  let text = fill(gettext("%(name)s to move"), { name });
  if (turn === mySeat()) text = gettext("Your turn");
  else if (table.state.seats[turn].kind === "ai")
    return fill(gettext("%(name)s is thinking…"), { name });
  if (rules.linesPerTurn === 1) return text;
  const number = (shownMoves().length % rules.linesPerTurn) + 1;
  return fill(gettext("%(turn)s: line %(number)s of 2"), { turn: text, number });
}

function instructions() {
  const { state } = table;
  const away = absentee();
  if (away) {
    const text = away.seconds
      ? gettext("%(name)s is away. You can end the game in %(seconds)s s.")
      : gettext("%(name)s has been away for over a minute.");
    return fill(text, { name: nameOf(away.seat), seconds: away.seconds });
  }
  if (!state.your_seats.length) return gettext("You are watching this game.");
  const isMine = state.your_seats.includes(shownTurn() ?? -1);
  const colours = rules.sharesColours ? [...state.poison.keys()] : [colourInHand()];
  if (isMine && !colours.some(safeCount))
    return gettext("You have no safe line left. Any line loses.");
  if (rules.sharesColours)
    return gettext("Choose a colour, then join two dots. A one-colour triangle loses.");
  if (rules.id === "big")
    return gettext("Join two dots. Never fully join four in your own colour.");
  return gettext("Tap two dots, or drag between them. Never close a triangle of your own colour.");
}

/** The two lines under the board. @returns {[string, string]} */
export function describeStatus() {
  const { state, replayAt, proposal } = table;
  const turn = shownTurn();
  if (replayAt !== null) {
    const count = { number: replayAt, total: state.moves.length };
    return [
      fill(gettext("Line %(number)s of %(total)s"), count),
      replayAt
        ? describeMove(state.moves[replayAt - 1], replayAt - 1)
        : gettext("The empty board."),
    ];
  }
  if (isOver()) return describeEnding();
  if (table.isOffline) {
    const kept = gettext("Your line is kept, and will be sent when you are back.");
    return [
      gettext("Offline. Reconnecting…"),
      table.pending ? kept : gettext("The game is saved."),
    ];
  }
  if (turn === null) return [gettext("Waiting for players"), ""];
  if (proposal) {
    return [
      fill(gettext("Join %(a)s and %(b)s?"), ends(proposal)),
      gettext("Confirm it, or choose another line."),
    ];
  }
  return [describeTurn(turn), instructions()];
}
