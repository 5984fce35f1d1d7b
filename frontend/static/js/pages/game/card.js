/** The result card: how the game ended, and what to do next. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { plain, setSentence } from "../../ui/sentences.js";
import { newKey } from "../forms.js";
import { challengeAgain, opposingBot } from "./bot-rematch.js";
import { mountCardLinks } from "./card-links.js";
import {
  cardButtons,
  describeNextGame,
  describeOffer,
  endsOwnStreak,
  leaverOf,
} from "./card-offers.js";
import { showChances } from "./chances.js";
import { describeEnding } from "./endings.js";
import { isFinale, showFinale } from "./finale.js";
import { mountMoments } from "./moments.js";
import { pointsOf } from "./points.js";
import { describeRatingChange } from "./ratings.js";
import { mountSaving } from "./save-streak.js";
import { speak } from "./words.js";

/** @import {Session, Table} from "./types" */

/** Long enough to see the losing shape flash before anything covers it. */
const OPEN_AFTER_MS = 1_500;
const SMALLEST_BOARD = 0.5;

/** @param {Table} table */
function showRating(table) {
  const [line, text] = [byId("result-rating"), describeRatingChange(table)];
  if (text && plain(text) !== line.textContent && table.wasLive) speak(text);
  setSentence(line, text);
}

/** After a paired game, the main way on is another opponent, unless this one wants a rematch.
 * @param {Table} table
 */
function showNewOpponent(table) {
  const { variant, rated, next, rematch } = table.state;
  const link = document.getElementById("new-opponent");
  if (!link) return;
  const isWanted = rematch.some((seat) => seat !== table.mySeat());
  link.hidden = !table.isSeated() || Boolean(next);
  link.setAttribute("href", `/lobby?seek=${variant}${rated ? "&rated=1" : ""}`);
  link.classList.toggle("primary", !isWanted);
  byId("rematch").classList.toggle("primary", isWanted);
}

/** @param {Table} table */
function showScore(table) {
  const { score } = table.state;
  const seats = [...score.keys()].sort((a, b) => table.placeOf(a) - table.placeOf(b));
  const items = (table.showsScore() ? seats : []).map((seat) => {
    const name = make("span", { class: "name" });
    setSentence(name, table.nameOf(seat));
    return make("li", {}, name, " ", make("b", { dir: "ltr" }, pointsOf(table.state, seat)));
  });
  byId("result-score").replaceChildren(...items);
  byId("result-score").hidden = !items.length;
}

/** @param {Table} table */
function showButtons(table) {
  const { id, terms, rematch } = table.state;
  const hasOffered = rematch.includes(table.mySeat() ?? -1);
  for (const [name, isShown] of Object.entries(cardButtons(table))) byId(name).hidden = !isShown;
  document.getElementById("course")?.toggleAttribute("hidden", !isFinale(table));
  showNewOpponent(table);
  byId("review").setAttribute("href", `/g/${id}/review`);
  byId("follow").classList.toggle("primary", terms.streak || terms.hints);

  // It stays in its place once pressed, or Review would slide under the finger.
  byId("rematch").setAttribute("aria-disabled", `${hasOffered}`);
  const replacesLeaver = ![null, table.mySeat()].includes(leaverOf(table));
  const label = replacesLeaver ? gettext("Start again") : gettext("Rematch");
  setText(byId("rematch"), terms.hints ? gettext("Swap sides") : label);
  setText(byId("decline"), hasOffered ? gettext("Withdraw") : gettext("No thanks"));
  setText(
    byId("follow-latest"),
    table.isSeated() ? gettext("Go to the latest game") : gettext("Watch the latest game"),
  );
}

/** Tells a phone's style sheet how far to shrink the board, so that the card covers none of it.
 * @param {Table} table @param {HTMLElement} card
 */
function fitBoardAbove(table, card) {
  const board = byId("board");
  const observer = new ResizeObserver(() => {
    const room = innerHeight - card.offsetHeight - board.getBoundingClientRect().top;
    const scale = Math.max(SMALLEST_BOARD, Math.min(1, room / board.offsetHeight));
    board.style.setProperty("--beside-card", `${scale}`);
  });
  observer.observe(card);
  table.signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {Table} table @param {Session} session */
export function mountCard(table, session) {
  mountMoments(table);
  mountCardLinks(table);
  const card = byId("result");
  const saving = mountSaving(table);
  /** The game whose ending the card holds. */
  let endedId = "";
  let opening = 0;
  let offer = "";
  let requestKey = "";

  /** @param {"hidden" | "tucked" | "open"} place a tucked card is out of sight only on a phone */
  function put(place) {
    clearTimeout(opening);
    if (place === "open" && !card.offsetHeight) ignoreTaps(card);
    card.hidden = place === "hidden";
    card.classList.toggle("tucked", place === "tucked");
    byId("main").classList.toggle("with-result", place !== "hidden");
    byId("main").classList.toggle("with-open-result", place === "open");
  }

  function open() {
    put("open");
    byId("result-title").focus({ preventScroll: true });
  }

  async function beginEnding() {
    const { id, next, result, terms } = table.state;
    endedId = id;
    requestKey = newKey();
    const isUnsaved = endsOwnStreak(table) && saving.offer();
    showChances(table);
    showFinale(table);
    if (!table.wasLive) {
      // On a phone, someone who came for the replay should see the board.
      const isOutdated = next && terms.presence && !location.search.includes("replay");
      put(result && !isOutdated && !table.state.event ? "tucked" : "open");
      if ((await isUnsaved) && id === endedId && !table.hasReplayed) put("open");
      return;
    }
    if (next) return;
    if (!result?.dots.length || getComputedStyle(card).position !== "fixed") return open();
    // It would open over the replay buttons, so it waits to be asked for once they are in use.
    opening = table.after(OPEN_AFTER_MS, () => (table.hasReplayed ? put("tucked") : open()));
  }

  /** @param {number} seat */
  function playAgain(seat) {
    const { mode, terms, variant, level, moves, start_ply } = table.state;
    const setup = {
      variant,
      level,
      seat,
      moves: moves.slice(0, start_ply),
      key: requestKey + seat,
    };
    session.startGame(terms.streak ? { mode } : { mode, ...setup });
  }

  function rematch() {
    const { start_ply, your_seats, seats, rematch: offers } = table.state;
    const bot = opposingBot(table);
    // The server's rematch starts on an empty board.
    if (start_ply) playAgain((your_seats[0] + seats.length - 1) % seats.length);
    else if (bot && !offers.length) challengeAgain(table, bot);
    else if (!offers.includes(your_seats[0])) session.command("rematch");
  }

  fitBoardAbove(table, card);
  const clicks = {
    again: () => playAgain(table.state.your_seats[0]),
    rematch,
    decline: () => session.command("decline"),
    "take-back": session.undo,
    follow: () => table.state.next && session.follow(table.state.next),
    "follow-latest": session.followToLatest,
    "show-result": open,
    tuck() {
      put("tucked");
      byId("show-result").focus();
    },
  };
  for (const [id, click] of Object.entries(clicks)) table.listen(byId(id), "click", click);

  table.watch(() => {
    const { id, streak } = table.state;
    if (!table.isOver() || id !== endedId) {
      put("hidden");
      saving.clear();
      endedId = "";
    }
    if (!table.isOver()) return;
    const [headline, reason] = describeEnding(table);
    const wins = streak ?? 0;
    const title = ngettext("A streak of %(wins)s win", "A streak of %(wins)s wins", wins);
    setSentence(byId("result-title"), endsOwnStreak(table) ? fill(title, { wins }) : headline);
    setSentence(byId("result-reason"), reason);
    showScore(table);
    showRating(table);
    showButtons(table);
    if (!endedId) beginEnding();

    const news = describeOffer(table);
    if (news && news !== offer) {
      // A card that opened by itself would cover the replay buttons in use.
      if (!card.hidden && table.isSeated() && !table.hasReplayed) put("open");
      if (card.offsetHeight) speak(news);
      else queueMicrotask(() => table.notify(news));
    }
    offer = news;
    const line = news || describeNextGame(table);
    setSentence(byId("result-offer"), line);
    byId("result-offer").classList.toggle("offer", Boolean(news));
    byId("offer-row").hidden = !line;
  });
}
