/** A member's page: joining, and waiting between games. */

import { post, Refusal } from "../../net/api.js";
import { byId, fill, pageData, setText } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { onSubmit } from "../forms.js";
import { mountAsk } from "../notifications/ask.js";
import { mountTournament } from "../tournament/member.js";
import { readSchedule } from "../tournament/schedule.js";
import { describeNext } from "../tournament/words.js";
import { accompany } from "./accompany.js";
import { followEvent, isOverDays, ownMember } from "./event.js";
import { mountCountdown, mountStandings } from "./standings.js";

/** @import {EventState, Member} from "./types" */

const { state: first, rules, isPlayer, hasCard } = pageData("page");
const event = followEvent(first.code, first);
const form = byId("join");
const nameField = /** @type {HTMLInputElement} */ (byId("name"));

/** Whether they see a tournament that they cannot join. @param {EventState} state */
const isWatching = ({ format, status, lesson, you }) =>
  Boolean(format && (status !== "open" || lesson) && !you?.member && !you?.asking && !isReturning);

/** @param {EventState} state @returns {[string, string]} */
function describe(state) {
  const me = ownMember(state);
  if (event.isOffline) return [gettext("Offline. Reconnecting…"), gettext("Your place is kept.")];
  if (state.format && state.status !== "open" && !state.you?.asking) {
    const [headline, detail] = describeNext(readSchedule(state, event.nameForMember));
    return [headline, state.status === "paused" ? gettext("The games go on soon.") : detail];
  }
  if (me?.withdrawn) return [gettext("You have withdrawn"), gettext("The games begin soon.")];
  if (isWatching(state)) return [gettext("You are watching"), gettext("The games begin soon.")];
  if (state.status === "ended") return [gettext("That’s the end"), gettext("Thanks for playing!")];
  if (!me) return [gettext("Nearly there"), gettext("Ask your teacher or host to let you in.")];
  if (state.status === "open" && (me.ready || state.format)) {
    const welcome = fill(gettext("You’re in, %(name)s!"), { name: verbatim(me.name) });
    const slow = gettext("When it starts, the site tells you that it is your turn.");
    return [
      welcome,
      isOverDays(state) ? slow : gettext("Your first game will open here by itself."),
    ];
  }
  if (state.status === "paused") return [gettext("Paused"), gettext("The games go on soon.")];
  if (me.ready) return [gettext("Finding an opponent…"), gettext("Stay on this page.")];
  return [gettext("Ready for a game?"), gettext("Press when you want to play.")];
}

/** @param {Member} member */
function describeScore({ wins, draws, losses }) {
  const text = draws
    ? gettext("Won %(wins)s, drew %(draws)s, lost %(losses)s")
    : gettext("Won %(wins)s, lost %(losses)s");
  return wins + draws + losses ? fill(text, { wins, draws, losses }) : "";
}

let wasInside = location.hash === "#out";
let isReturning = false;
let isWithdrawing = false;

/** A locked door shows no form, except to someone who asks for their old place. */
function showDoor() {
  const state = /** @type {EventState} */ (event.state);
  const isOutside = !ownMember(state) && !state.you?.asking && state.status !== "ended";
  byId("seat").hidden = isOutside && !isWatching(state);
  byId("locked").hidden = !byId("seat").hidden || !state.locked || isReturning;
  form.hidden = !byId("seat").hidden || !byId("locked").hidden;
}

event.watch((state) => {
  const me = ownMember(state);
  const isInside = Boolean(me || state.you?.asking);
  const isOver = state.status === "ended";
  // Whoever is let in without their card has become that pupil, and the page was drawn for another.
  if (me && first.you?.asking && !first.you.member) return location.reload();
  if (wasInside && !isInside && !isWithdrawing) {
    setText(byId("problem"), gettext("You have no place here now. Ask your teacher or host."));
  } else if (isInside && !wasInside) setText(byId("problem"), "");
  wasInside = isInside;
  byId("reclaim").hidden = isInside || isOver || hasCard || Boolean(state.lesson);
  byId("withdraw").hidden = !state.you?.asking;
  showDoor();
  const [headline, detail] = describe(state);
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  setText(byId("score"), me && !state.format ? describeScore(me) : "");
  byId("picture").classList.toggle("waiting", isInside && !isOver && me?.ready !== false);
  byId("ready").hidden = !me || isOver || (state.format ? !me.paused || !!me.withdrawn : me.ready);
  byId("rest").hidden = !me?.ready || !state.contest || Boolean(state.format);
  byId("to-final").hidden = !state.final;
  byId("to-final").setAttribute("href", `/j/${state.final}`);
  document.getElementById("review")?.toggleAttribute("hidden", !me);
});

for (const ask of document.querySelectorAll(".notify-ask")) {
  const awaitsRounds = () => {
    const state = /** @type {EventState} */ (event.state);
    return Boolean(ownMember(state)) && state.status !== "ended";
  };
  event.watch(mountAsk(/** @type {HTMLElement} */ (ask), awaitsRounds));
}

/** @param {string} route @param {object} body */
async function send(route, body) {
  try {
    // The cookie comes first: a join whose answer got lost would otherwise orphan the place.
    if (!isPlayer) await post("/api/me");
    if (["join", "reclaim"].includes(route) && !hasCard) {
      await post(`/api/events/${event.code}/${route}`, body);
      // This page and its socket were opened for whoever had the device before.
      return location.reload();
    }
    await event.send(route, body);
    setText(byId("problem"), "");
  } catch (error) {
    event.showProblem(byId("problem"), error);
    if (!(error instanceof Refusal && error.code.includes("name"))) return;
    // The host may have stopped giving out names since this page was opened.
    if (route === "join") givesNames = false;
    showNameField();
  }
}

let givesNames = !byId("given-name").hidden;
const [joinWords, reclaimWords] = ["enter", "reclaim"].map((id) => `${byId(id).textContent}`);

function showNameField() {
  byId("given-name").hidden = isReturning || !givesNames;
  byId("name-field").hidden = !byId("given-name").hidden;
  nameField.focus();
}

/** Turns the whole form over, so that Enter cannot make a second member of someone who returns. */
function toggleReturning() {
  isReturning = !isReturning;
  setText(byId("enter"), isReturning ? gettext("Ask for my place back") : joinWords);
  setText(byId("reclaim"), isReturning ? gettext("No, I am new here") : reclaimWords);
  setText(byId("problem"), isReturning ? gettext("Type the name that you had.") : "");
  showDoor();
  showNameField();
}

onSubmit(form, () => send(isReturning ? "reclaim" : "join", { name: nameField.value }));
byId("reclaim").addEventListener("click", () => {
  if (!isReturning && !form.hidden && nameField.value.trim())
    send("reclaim", { name: nameField.value });
  else toggleReturning();
});
byId("withdraw").addEventListener("click", async () => {
  isWithdrawing = true;
  try {
    await post(`/api/events/${event.code}/reclaim`, {}, "DELETE");
    location.reload();
  } catch (error) {
    isWithdrawing = false;
    event.showProblem(byId("problem"), error);
  }
});
byId("ready").addEventListener("click", () => send("ready", { ready: true }));
byId("rest").addEventListener("click", () => send("ready", { ready: false }));

if (first.format) mountTournament(event, rules, send);
else if (first.contest) mountStandings(event, event.nameForMember);
if (document.getElementById("countdown")) mountCountdown(event);
if (hasCard && location.hash === "#card") {
  // They have just shown it, so there is no doubt who is here.
  history.replaceState(null, "", location.pathname);
  if (!form.hidden) send("join", {});
} else if (!form.hidden) nameField.focus();
accompany(event, { always: true });
