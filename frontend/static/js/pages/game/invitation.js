/** A game that waits for players: the link to send, the challenge sent, and the form that joins. */

import { explain, post } from "../../net/api.js";
import { copyOnClick, shareOnClick } from "../../ui/copy.js";
import { byId, fill, setText, shownName, siteName } from "../../ui/dom.js";
import { setSentence, verbatim } from "../../ui/sentences.js";
import { onSubmit } from "../forms.js";
import { introducer } from "../introduce.js";
import { openPlayers } from "./players.js";
import { describePace } from "./time.js";

/** @import {Session, Table} from "./types" */

/** What someone agrees to by joining. @param {Table} table */
function describeTerms({ state: { clock, match, rated, terms } }) {
  const games = match?.games ?? 1;
  const length = ngettext(
    "It is a match of %(games)s game, taking turns to start.",
    "It is a match of %(games)s games, taking turns to start.",
    games,
  );
  const absence = match
    ? gettext("If you leave for a minute, you can lose that game and the rest of the match.")
    : gettext("If you leave the game for a minute, your opponent can claim the win.");
  return [
    clock ? describePace(clock) : gettext("There is no clock."),
    match && fill(length, { games }),
    rated && gettext("It is rated."),
    terms.claims && absence,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The card of a challenge for its sender and for onlookers. @param {Table} table */
function showChallenge(table) {
  const { challenge, host } = table.state;
  if (!challenge) return;
  const title = table.isSeated()
    ? gettext("Waiting for %(to)s")
    : gettext("%(name)s has challenged %(to)s");
  const names = { name: table.nameOf(host), to: verbatim(shownName(challenge.to)) };
  setSentence(byId("challenge-title"), fill(title, names));
  setText(byId("challenge-terms"), describeTerms(table));
  byId("challenge-sent").hidden = !table.isSeated();
  byId("challenge-seen").hidden = table.isSeated();
}

/** @param {Table} table @param {Session} session */
export function mountInvitation(table, session) {
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  const nameField = /** @type {HTMLInputElement} */ (byId("join-name"));
  const introduce = introducer(table.chosenName);
  const seatOf = (/** @type {string} */ kind) =>
    table.state.seats.findIndex((seat) => seat.kind === kind);

  table.watch(() => {
    const { id, status, host, seats, challenge, challenges_you } = table.state;
    const isWaiting = status === "waiting";
    byId("main").classList.toggle("with-invitation", isWaiting);
    byId("invite").hidden = !isWaiting || !table.isSeated() || Boolean(challenge);
    const mayJoin = challenge ? challenges_you : !table.isSeated();
    byId("join").hidden = !isWaiting || !mayJoin;
    byId("challenge").hidden = !isWaiting || !challenge || mayJoin;
    if (!isWaiting) return;
    showChallenge(table);

    // Starting again without a leaver makes a new invitation on the same page.
    if (!link.value.endsWith(id)) link.value = link.value.replace(/[^/]+$/, id);
    const code = `/g/${id}/qr.svg`;
    if (byId("qr").getAttribute("src") !== code) byId("qr").setAttribute("src", code);

    const isHost = table.mySeat() === host;
    const hasAi = seatOf("ai") >= 0;
    byId("ai-seats").hidden = !isHost || seats.length < 3;
    byId("unseat-ai").setAttribute("aria-disabled", `${!hasAi}`);
    setText(byId("seat-ai"), hasAi ? gettext("Seat a second AI") : gettext("Seat the AI"));
    setText(byId("withdraw"), isHost ? gettext("Cancel invitation") : gettext("Give up my seat"));

    setText(byId("join-host"), seats[host].name);
    setText(byId("join-terms"), describeTerms(table));
  });

  onSubmit(byId("join"), async () => {
    try {
      await introduce(nameField.value);
      session.enter(await post(`/api/games/${table.state.id}/join`));
    } catch (error) {
      // If someone else took the last seat, the form has gone and the visitor is watching.
      if (byId("join").hidden) table.notify(explain(error));
      else setText(byId("join-problem"), explain(error));
    }
  });

  table.listen(link, "focus", () => link.select());
  copyOnClick(byId("copy"), () => link.value);
  shareOnClick(byId("share"), () => ({
    text: fill(gettext("Play with me at %(site)s!"), { site: siteName() }),
    url: link.value,
  }));
  table.listen(byId("withdraw"), "click", () => session.command("abort"));
  for (const id of ["cancel-challenge", "decline-challenge"]) {
    table.listen(byId(id), "click", () => session.command("decline"));
  }
  table.listen(byId("block-challenger"), "click", () => openPlayers(table));
  table.listen(byId("seat-ai"), "click", () =>
    session.command("seat_ai", { seat: seatOf("open") }),
  );
  table.listen(byId("unseat-ai"), "click", () => {
    if (seatOf("ai") >= 0) session.command("unseat_ai", { seat: seatOf("ai") });
  });
}
