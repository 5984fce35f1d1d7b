/** The part of an event's game page: the press for the next game, and how a contest stands. */

import { explain } from "../../net/api.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { mountTournamentGame } from "../tournament/at-board.js";
import { accompany } from "./accompany.js";
import { followEvent, ownMember } from "./event.js";
import { asPoints } from "./figures.js";
import { mountCountdown } from "./standings.js";

/** @import {Table} from "../game/types" */
/** @import {EventState, LiveEvent} from "./types" */

/** A little longer than the page takes to go on to the next game of a match by itself. */
const SHOW_ENDING_MS = 3_500;

/** @param {Table} table @param {LiveEvent} event */
function mountNextGame(table, event) {
  const next = make("button", { id: "next-game", class: "button primary grow", type: "button" });
  byId("result-extra").append(next);
  const canPlayOn = () => Boolean(event.state?.you?.member) && event.state?.status !== "ended";

  next.textContent = table.isSeated() ? gettext("Next game") : gettext("Go back");
  event.watch(({ name }) => {
    const back = fill(gettext("Back to %(name)s"), { name: verbatim(name) });
    setText(next, canPlayOn() ? gettext("Next game") : back);
  });
  next.addEventListener("click", async () => {
    try {
      if (event.state ? canPlayOn() : table.isSeated()) await event.send("ready", { ready: true });
      location.assign(`/j/${event.code}`);
    } catch (error) {
      table.notify(explain(error));
    }
  });
  return next;
}

/** @param {EventState} state */
function describeStanding(state) {
  const me = ownMember(state);
  if (!me?.rank) return "";
  const text = ngettext(
    "You are number %(rank)s, with %(points)s point.",
    "You are number %(rank)s, with %(points)s points.",
    me.points,
  );
  const standing = fill(text, { rank: me.rank, points: asPoints(me.points) });
  const isDoubled = me.doubled && state.status !== "ended";
  return isDoubled ? `${standing} ${gettext("Your next win counts double.")}` : standing;
}

/** @param {LiveEvent} event */
function mountStanding(event) {
  const standing = make("p", { id: "standing", class: "offer" });
  event.watch((state) => {
    if (!state.contest || state.format) return;
    if (!standing.isConnected) {
      byId("result-reason").after(standing);
      if (state.minutes) mountCountdown(event, byId("match"), gettext("Arena: %(time)s"));
    }
    setText(standing, describeStanding(state));
  });
}

/** @param {Table} table */
export function mountEventGame(table) {
  const event = followEvent(table.state.event ?? "");
  const nextGame = mountNextGame(table, event);
  event.watch(({ format }) => {
    // Only the event's state says that it is a tournament, where nobody asks for a game.
    if (!format || !nextGame.isConnected) return;
    nextGame.remove();
    mountTournamentGame(table, event);
  });
  mountStanding(event);
  const lingerMs = () => (event.state?.format && table.isSeated() ? SHOW_ENDING_MS : 0);
  accompany(event, { lingerMs });
}
