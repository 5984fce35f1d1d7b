/** What passes between people on separate devices: absences, deadlines, takebacks and phrases. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { closePopup } from "../../ui/popup.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { setSentence } from "../../ui/sentences.js";
import { isOn } from "../../ui/settings.js";
import { playSound } from "../../ui/sound.js";
import { describeLeaving, mountCallBack } from "./call-back.js";
import { speak } from "./words.js";

/** @import {Part, Session, Table, Tools} from "./types" */

const PHRASE_LASTS_MS = 4_000;
const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** @param {number} ms @param {number} since */
const secondsLeft = (ms, since) => Math.max(0, Math.ceil((ms - performance.now() + since) / 1000));

/** The opponent who left first, and the seconds until the game can be claimed from them.
 * @param {Table} table
 */
function absentee(table) {
  const { state, presence, presenceAt } = table;
  const mayClaim = state.terms.claims && table.isSeated() && !table.isOffline;
  if (!mayClaim || state.turn === null || state.paused) return null;
  const away = (presence?.seats ?? []).flatMap(({ claim_in_ms }, seat) =>
    claim_in_ms === null || seat === table.mySeat()
      ? []
      : [{ seat, seconds: secondsLeft(claim_in_ms, presenceAt) }],
  );
  return away.sort((a, b) => a.seconds - b.seconds)[0] ?? null;
}

/** Whether someone has yet to finish a first turn. @param {Table} table */
const isOpening = ({ state, rules }) =>
  state.moves.length < state.seats.length * rules.linesPerTurn;

/** @param {Table} table */
function describeTakeback(table) {
  const [seat] = table.state.takeback;
  if (seat === undefined) return "";
  return seat === table.mySeat()
    ? gettext("You asked to take back your turn. Waiting for an answer…")
    : fill(gettext("%(name)s asks to take back their last turn."), { name: table.nameOf(seat) });
}

/** What missing the first move would cost this player. @param {Table} table */
function firstMoveWarning({ state: { terms, match } }) {
  if (!terms.first_move_forfeits)
    return gettext("Join two dots within %(seconds)s s, or the game is called off.");
  return match && match.number < match.games
    ? gettext("Join two dots within %(seconds)s s, or you lose this game and all that remain.")
    : gettext("Join two dots within %(seconds)s s, or you lose this game.");
}

/** @param {Table} table */
function firstMoveSeconds({ state, stateAt, pending }) {
  const isDue = state.first_move_ms !== null && state.turn !== null && !pending;
  return isDue ? secondsLeft(state.first_move_ms ?? 0, stateAt) : null;
}

/** @param {Table} table */
function describeFirstMove(table) {
  const [{ turn }, seconds] = [table.state, firstMoveSeconds(table)];
  if (seconds === null || turn === null) return "";
  const text =
    turn === table.mySeat()
      ? firstMoveWarning(table)
      : gettext("%(name)s has %(seconds)s s left for a first move.");
  return fill(text, { name: table.nameOf(turn), seconds });
}

/** Someone who waited for an opponent may have looked away. @param {Table} table */
function warnOfFirstMove(table) {
  const seconds = table.state.turn === table.mySeat() ? firstMoveSeconds(table) : null;
  const isUrgent = seconds !== null && seconds <= URGENT_SECONDS;
  const { classList } = byId("status");
  if (isUrgent && !classList.contains("urgent")) {
    playSound("start");
    speak(describeFirstMove(table));
  }
  classList.toggle("urgent", isUrgent);
}

/** @param {Table} table */
function describeAbsence(table) {
  const away = absentee(table);
  if (!away) return "";
  let text = away.seconds
    ? gettext("%(name)s is away. You can end the game in %(seconds)s s.")
    : gettext("%(name)s has been away too long. You can end the game.");
  if (table.state.event) text = gettext("%(name)s is away, and has %(seconds)s s to come back.");
  return fill(text, { name: table.nameOf(away.seat), seconds: away.seconds });
}

/** @param {Table} table */
function describeClocks(table) {
  const { clock, terms } = table.state;
  const isMine = table.shownTurn() === table.mySeat();
  if (clock?.days && table.isSeated() && !isMine) return describeLeaving();
  if (!clock || clock.running || !isOpening(table)) return "";
  if (isMine)
    return gettext("Tap two dots to join them. The clocks start once everyone has moved.");
  return terms.call_off && table.isSeated()
    ? gettext("The clocks start once everyone has moved. Until then you can call the game off.")
    : gettext("The clocks start once everyone has moved.");
}

/** @param {Table} table @returns {Tools} */
function offered(table) {
  const seat = table.mySeat();
  const { terms, takeback, declined, event } = table.state;
  if (seat === null) return {};
  /** @type {Tools} */
  const tools = {};
  // In an event the server ends the game by itself.
  if (absentee(table)?.seconds === 0 && !event) tools.claim = true;
  else if (terms.call_off && isOpening(table)) tools.abort = true;
  if (takeback.length && !takeback.includes(seat)) return { allow: true, refuse: true };
  if (terms.phrases) tools.say = true;
  if (takeback.length) tools.withdraw = true;
  else if (terms.takebacks && !tools.claim) {
    const hasAsked = declined.some((offer) => offer.seat === seat);
    tools.takeback = table.hasMoved(seat) && !hasAsked && !table.pending;
  }
  return tools;
}

/** Says when a takeback is asked for, refused or withdrawn. @param {Table} table */
function announceTakebacks(table) {
  let before = table.state;
  table.watch(() => {
    const [was, { takeback, declined }] = [before, table.state];
    before = table.state;
    if (takeback.length && !was.takeback.length) {
      speak(describeTakeback(table));
      if (takeback[0] !== table.mySeat()) playSound("start");
      // Allow and Refuse take the place of tools that a finger may be on its way to.
      ignoreTaps(byId("tools"));
    }
    const closed = declined.find(
      ({ kind, seat }) => kind === "takeback" && was.takeback[0] === seat,
    );
    // The one who asked reads of a refusal in `readNews`.
    if (!closed || [closed.by, closed.seat].includes(table.mySeat() ?? -1)) return;
    const text =
      closed.by === closed.seat
        ? gettext("%(name)s no longer asks for a takeback.")
        : gettext("%(name)s said no to the takeback.");
    table.notify(fill(text, { name: table.nameOf(closed.by) }));
  });
}

/** Takes an ending or a refusal off the player's list, once it has been in front of them.
 * @param {Table} table @param {Session} session
 */
function readNews(table, session) {
  let read = "";
  function look() {
    const [{ id, revision, unseen, turn }, seat] = [table.state, table.mySeat() ?? -1];
    if (!unseen.includes(seat) || document.hidden || read === `${id} ${revision}`) return;
    read = `${id} ${revision}`;
    session.markSeen();
    const refusal = gettext("%(name)s said no to the takeback.");
    if (turn !== null) table.notify(fill(refusal, { name: table.nameOf(1 - seat) }));
  }
  // Not at once: the page has no connection until it is built.
  table.watch(() => queueMicrotask(look));
  table.listen(document, "visibilitychange", look);
}

/** @param {Table} table @param {Session} session */
function mountPhrases(table, session) {
  const talk = byId("talk");
  let shown = table.said;
  table.watch(() => {
    if (table.said === shown) return;
    shown = table.said;
    if (!shown || !isOn("phrases")) return;
    const { seat, phrase } = shown;
    const text = talk.querySelector(`[data-phrase="${phrase}"]`)?.textContent ?? "";
    const said = fill(gettext("%(name)s: %(text)s"), { name: table.nameOf(seat), text });
    const bubble = make("p", { class: "bubble" });
    setSentence(bubble, said);
    byId("bubbles").replaceChildren(bubble);
    speak(said);
    table.after(PHRASE_LASTS_MS, () => bubble.remove());
  });
  for (const button of talk.querySelectorAll("[data-phrase]")) {
    table.listen(button, "click", () => {
      closePopup();
      session.command("say", { phrase: button.getAttribute("data-phrase") });
    });
  }
}

/** Draws the page again at each second of a countdown. @param {Table} table */
function countDown(table) {
  let shown = "";
  (function tick() {
    const seconds = `${absentee(table)?.seconds} ${firstMoveSeconds(table)}`;
    if (seconds !== shown) table.update({});
    shown = seconds;
    table.after(TICK_MS, tick);
  })();
}

/** @type {Part} */
export const opponentPart = {
  tools: offered,
  actions: (_, { command }) => ({
    abort: () => command("abort"),
    claim: () => command("claim"),
    takeback: () => command("takeback", { allow: false }),
    allow: () => command("takeback", { allow: true }),
    refuse: () => command("decline"),
    withdraw: () => command("decline"),
  }),
  advice: (table) =>
    describeTakeback(table) ||
    describeFirstMove(table) ||
    describeAbsence(table) ||
    describeClocks(table),
  mount(table, session) {
    table.watch(() => {
      const { seats, terms } = table.state;
      const counts = table.hasMoved(seats.length - 1) || !terms.call_off;
      setText(byId("claim"), counts ? gettext("Claim the win") : gettext("Call the game off"));
      warnOfFirstMove(table);
    });
    announceTakebacks(table);
    readNews(table, session);
    mountPhrases(table, session);
    mountCallBack(table);
    countDown(table);
  },
};
