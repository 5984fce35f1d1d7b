/** The result card: how the game ended, saving a streak, and what to do next. */

import { explain, get, post } from "../../net/api.js";
import { announce, byId, fill, make, onSubmit, setText } from "../../ui/dom.js";
import { command, follow, startGame } from "./session.js";
import { isOver, mySeat, nameOf, table } from "./table.js";
import { undo } from "./tools.js";
import { describeEnding } from "./words.js";

/** Long enough to see the losing shape flash before anything covers it. */
const OPEN_AFTER_MS = 1_500;

const card = byId("result");
const form = /** @type {HTMLFormElement} */ (byId("save"));
const nameField = /** @type {HTMLInputElement} */ (byId("save-name"));

/** The game whose ending the card holds. */
let endedId = "";
let wasLive = !isOver();
let opening = 0;

const endsOwnStreak = () =>
  table.state.mode === "streak" && mySeat() === 0 && table.state.result?.loser === 0;

/** @param {boolean} takesFocus */
function open(takesFocus) {
  card.hidden = false;
  card.classList.remove("tucked");
  if (takesFocus) byId("result-title").focus();
}

/** @param {string} text @param {string} [url] */
function showRank(text, url) {
  byId("rank").replaceChildren(url ? make("a", { href: url }, text) : text);
}

/** @param {{rank: number, url: string}} entry */
function showSaved({ rank, url }) {
  form.hidden = true;
  showRank(
    rank ? fill(gettext("Saved: number %(rank)s in the Hall of Fame"), { rank }) : gettext("Saved"),
    url,
  );
}

async function offerToSave() {
  const { id } = table.state;
  form.hidden = false;
  nameField.value ||= table.chosenName;
  // Without the rank the form still works, so a failure here needs no message.
  const streak = await get(`/api/games/${id}/streak`).catch(() => null);
  if (!streak || id !== endedId) return;
  if (streak.saved_url) return showSaved({ rank: streak.rank, url: streak.saved_url });
  if (streak.rank)
    showRank(fill(gettext("It would be number %(rank)s in the Hall of Fame."), streak));
  if (streak.fixed_name) Object.assign(nameField, { value: streak.fixed_name, readOnly: true });
  if (card.classList.contains("tucked") && !wasLive) open(false);
}

function beginEnding() {
  const { id, next, streak, result } = table.state;
  endedId = id;
  form.hidden = true;
  showRank("");
  setText(byId("save-problem"), "");
  if (endsOwnStreak() && streak) offerToSave();
  if (!wasLive) {
    // On a phone, someone who came for the replay should see the board.
    card.classList.toggle("tucked", Boolean(result));
    card.hidden = false;
  } else if (!next) {
    opening = setTimeout(open, result?.dots.length ? OPEN_AFTER_MS : 0, true);
  }
}

function describeOffer() {
  const { rematch, your_seats, next } = table.state;
  if (next || !rematch.length) return "";
  if (rematch.includes(your_seats[0])) return gettext("Rematch offered. Waiting for an answer…");
  return fill(gettext("%(name)s wants a rematch."), { name: nameOf(rematch[0]) });
}

export function showCard() {
  if (!isOver() || table.state.id !== endedId) {
    clearTimeout(opening);
    card.hidden = true;
    endedId = "";
    wasLive ||= !isOver();
    if (!isOver()) return;
    beginEnding();
  }
  const { id, mode, streak, result, your_seats, seats, next, rematch, score, moves } = table.state;
  let [headline, reason] = describeEnding();
  if (endsOwnStreak() && streak) {
    headline = fill(ngettext("A streak of %(streak)s win", "A streak of %(streak)s wins", streak), {
      streak,
    });
  }
  setText(byId("result-title"), headline);
  setText(byId("result-reason"), reason);
  const tally = score.map((wins, seat) => `\u2068${nameOf(seat)}\u2069 ${wins}`).join(" · ");
  setText(byId("result-score"), mode === "friend" && score.some(Boolean) ? tally : "");
  const offer = describeOffer();
  if (offer && offer !== byId("result-offer").textContent) {
    announce(offer);
    card.classList.remove("tucked");
  }
  setText(byId("result-offer"), offer);

  const isSeated = your_seats.length > 0;
  const wasPlayed = seats.every((seat) => seat.kind !== "open");
  const canRematch = isSeated && wasPlayed && mode !== "streak" && !next;
  const buttons = {
    again: isSeated && (mode === "streak" || mode === "practice") && !next,
    rematch: canRematch && !rematch.includes(your_seats[0]),
    "take-back": canRematch && mode !== "friend" && result?.reason === "closed",
    follow: Boolean(next),
    review: Boolean(result) && moves.length > 0,
    "new-game": !isSeated || !wasPlayed,
  };
  for (const [name, isShown] of Object.entries(buttons)) byId(name).hidden = !isShown;
  byId("review").setAttribute("href", `/g/${id}/review`);
}

onSubmit(form, async () => {
  try {
    const entry = await post("/api/hall-of-fame", { game: endedId, name: nameField.value });
    showSaved(entry);
    if (entry.held) byId("rank").append(" ", gettext("A moderator will check the name first."));
    announce(byId("rank").textContent ?? "");
    byId("again").focus();
  } catch (error) {
    setText(byId("save-problem"), explain(error));
    nameField.focus();
  }
});

byId("again").addEventListener("click", () => {
  const { mode, variant, level, your_seats } = table.state;
  startGame(mode === "streak" ? { mode } : { mode, variant, level, seat: your_seats[0] });
});
byId("rematch").addEventListener("click", () => command("rematch"));
byId("take-back").addEventListener("click", undo);
byId("follow").addEventListener("click", () => table.state.next && follow(table.state.next));
byId("show-result").addEventListener("click", () => open(true));
byId("tuck").addEventListener("click", () => {
  card.classList.add("tucked");
  byId("show-result").focus();
});
