/** The page on which every kind of game is played, watched and replayed. */

import { pageData } from "../ui/dom.js";
import { createSession } from "./game/session.js";
import { mountBoard, mountMoveList, mountStatus, mountStreak } from "./game/stage.js";
import { Table } from "./game/table.js";
import { mountTools } from "./game/tools.js";
import { describeMove, describeStatus, speak } from "./game/words.js";
import { mountTeaser } from "./learn/daily-teaser.js";

/** A screen reader misses what is said while the page is still opening. */
const SPEAK_AFTER_MS = 700;

export const table = new Table(pageData("page"));
export const session = createSession(table);

mountBoard(table, session);
mountMoveList(table);
const showStatus = mountStatus(table);
const actions = mountTools(table, session);

// The first page loads none of the rest. The template preloads it for the pages that need it.
const { terms, moves, start_ply, your_seats, turn } = table.state;
if (document.getElementById("streak")) mountStreak(table);
else import("./game/seats.js").then(({ mountSeats }) => mountSeats(table));
const teaser = document.getElementById("daily-teaser");
if (teaser) mountTeaser(teaser);
if (terms.hints || table.rules.sharesColours) {
  import("./game/aids.js").then(({ mountColours, showHint, warnOfFinale }) => {
    actions.hint = () => showHint(table, session);
    if (table.rules.sharesColours) mountColours(table);
    else warnOfFinale(table);
  });
}
if (terms.presence) {
  import("./game/opponent.js").then((it) => it.mountOpponent(table, session, actions, showStatus));
  import("./game/invitation.js").then((it) => it.mountInvitation(table, session));
}

/** @type {"unasked" | "asked" | "failed"} */
let card = "unasked";
table.watch(() => {
  // A browser does not try a failed import again, so only a reload can bring the card.
  if (card === "failed" && table.isOver() && !table.isOffline) location.reload();
  if (card !== "unasked" || !table.state.id) return;
  card = "asked";
  import("./game/card.js").then(
    ({ mountCard }) => mountCard(table, session, actions),
    () => {
      card = "failed";
    },
  );
});

session.start();

// The opening lines that were drawn before the player arrived, such as the AI's.
const opening = moves.flatMap((move, ply) => (ply < start_ply ? [] : [{ move, ply }]));
const isFirstTurn = !opening.some(({ ply }) => your_seats.includes(table.seatAt(ply)));
if (opening.length && isFirstTurn && your_seats.includes(turn ?? -1)) {
  const sentences = opening.map(({ move, ply }) => describeMove(table, move, ply));
  table.after(SPEAK_AFTER_MS, () => speak(`${sentences.join(" ")} ${describeStatus(table)[0]}`));
}
