/** The page on which every kind of game is played, watched and replayed. */

import { createBoard } from "../board/board.js";
import { lineName } from "../board/geometry.js";
import { announce, byId, fill, make, setText } from "../ui/dom.js";
import { isOn } from "../ui/settings.js";
import { playSound } from "../ui/sound.js";
import { showCard } from "./game/card.js";
import { notify, revealNext } from "./game/reveal.js";
import { showClocks, showSeats, showStreak, swatch } from "./game/seats.js";
import { connect, sendMove, sendPick } from "./game/session.js";
import {
  absentee,
  canMove,
  colourInHand,
  isOver,
  mySeat,
  penOf,
  rules,
  seatAt,
  shownMoves,
  shownTurn,
  table,
  update,
  watch,
} from "./game/table.js";
import { focusConfirm, showTools } from "./game/tools.js";
import { describeMove, describeStatus, ends } from "./game/words.js";

const TICK_MS = 100;
const usualTitle = document.title;

const board = createBoard(byId("board"), {
  dots: rules.dots,
  say: announce,
  onPick(dot) {
    revealNext(true);
    if (table.notice || table.proposal) update({ notice: null, proposal: null });
    sendPick(dot);
  },
  onDraw([a, b]) {
    if (!isOn("confirm")) return sendMove([a, b, colourInHand()]);
    update({ proposal: [a, b, colourInHand()] });
    sendPick(null);
    announce(describeStatus()[0]);
    focusConfirm();
  },
  onTaken(line) {
    playSound("refused");
    notify(fill(gettext("%(a)s and %(b)s are joined already. Choose a free line."), ends(line)));
  },
});

/** @param {Move} move @returns {Move} */
const inPen = ([a, b, colour]) => [a, b, penOf(colour)];

/** What others have drawn since the player's last line, or else just the last line.
 * @param {Move[]} moves
 */
function latest(moves) {
  if (mySeat() === null || table.replayAt !== null) return moves.slice(-1);
  const since = moves.slice(moves.findLastIndex((_, ply) => seatAt(ply) === mySeat()) + 1);
  return since.length || table.state.mode !== "friend" ? since : moves.slice(-1);
}

function showBoard() {
  const { state, pick, hint, proposal, replayAt } = table;
  const moves = shownMoves();
  const isTheirs = pick && !state.your_seats.includes(pick.seat);
  const isHere = pick && table.presence?.seats[pick.seat]?.online !== false;
  board.show({
    lines: moves.map(inPen),
    active: canMove(),
    pen: penOf(colourInHand()),
    poison: state.poison[colourInHand()],
    latest: latest(moves),
    losing: isOver() && replayAt === null ? state.result?.dots : [],
    notes: hint ? [{ line: hint, tone: "good" }] : [],
    proposal: proposal && inPen(proposal),
    heldElsewhere:
      isTheirs && isHere && pick.dot !== null ? { dot: pick.dot, pen: penOf(pick.seat) } : null,
    safeOnly: table.safeOnly && state.status === "playing",
  });
}

let shownDetail = "";

function showStatus() {
  const [headline, usual] = describeStatus();
  const { notice, presence, state } = table;
  setText(byId("headline"), headline);
  const detail = notice?.text ?? usual;
  if (detail !== shownDetail) {
    const link = notice?.url
      ? [" ", make("a", { href: notice.url }, gettext("Open that game"))]
      : [];
    byId("detail").replaceChildren(detail, ...link);
    shownDetail = detail;
  }
  byId("status").classList.toggle("noticed", Boolean(notice) || table.isOffline);
  const watching = presence?.watching ?? 0;
  byId("watching").hidden = !watching;
  setText(byId("watchers"), fill(gettext("%(watching)s watching"), { watching }));
  const showsTurn = state.mode === "friend" && (shownTurn() !== null || isOver());
  document.title = showsTurn ? `${headline} · Six Dots` : usualTitle;
}

let listedMoves = "";

function showMoveList() {
  const moves = shownMoves();
  const listed = `${mySeat()} ${moves}`;
  if (listed === listedMoves) return;
  listedMoves = listed;
  const items = moves.map((move, ply) =>
    make(
      "li",
      {},
      swatch(penOf(move[2])),
      make("span", { "aria-hidden": "true" }, lineName(move)),
      make("span", { class: "unseen" }, describeMove(move, ply)),
    ),
  );
  byId("moves").replaceChildren(...items);
}

const showsSeats = Boolean(document.getElementById("seats"));
for (const view of [showBoard, showsSeats ? showSeats : showStreak, showStatus, showTools])
  watch(view);
watch(showMoveList);
watch(showCard);
if (table.state.id) connect();

if (table.state.mode === "friend") {
  setInterval(() => {
    showClocks();
    if (!absentee()) return;
    showStatus();
    showTools();
  }, TICK_MS);
}
