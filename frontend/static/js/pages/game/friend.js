/** What only friend games have: the invitation and the preset phrases. */

import { explain, post } from "../../net/api.js";
import { copyOnClick, shareOnClick } from "../../ui/copy.js";
import { announce, byId, fill, make, onSubmit, setText } from "../../ui/dom.js";
import { isOn } from "../../ui/settings.js";
import { introducer } from "../introduce.js";
import { notify } from "./reveal.js";
import { command, enter, handlers } from "./session.js";
import { mySeat, nameOf, table, watch } from "./table.js";

const PHRASE_LASTS_MS = 4_000;

const link = /** @type {HTMLInputElement} */ (byId("link"));
const nameField = /** @type {HTMLInputElement} */ (byId("join-name"));
const talk = byId("talk");

const openSeat = () => table.state.seats.findIndex((seat) => seat.kind === "open");

function showInvitation() {
  const { status, host, seats } = table.state;
  const isWaiting = status === "waiting";
  byId("invite").hidden = !isWaiting || mySeat() === null;
  byId("join").hidden = !isWaiting || mySeat() !== null;
  byId("seat-ai").hidden = mySeat() !== host || seats.length < 3;
  setText(
    byId("withdraw"),
    mySeat() === host ? gettext("Cancel invitation") : gettext("Give up my seat"),
  );
}

handlers.say = ({ seat, phrase }) => {
  if (!isOn("phrases")) return;
  const text = talk.querySelector(`[data-phrase="${phrase}"]`)?.textContent ?? "";
  const said = fill(gettext("%(name)s: %(text)s"), { name: `\u2068${nameOf(seat)}\u2069`, text });
  const bubble = make("p", { class: "bubble" }, said);
  byId("bubbles").replaceChildren(bubble);
  announce(said);
  setTimeout(() => bubble.remove(), PHRASE_LASTS_MS);
};

for (const button of talk.querySelectorAll("[data-phrase]")) {
  button.addEventListener("click", () => {
    talk.hidePopover();
    command("say", { phrase: button.getAttribute("data-phrase") });
  });
}

const introduce = introducer(table.chosenName);

onSubmit(byId("join"), async () => {
  try {
    await introduce(nameField.value);
    enter(await post(`/api/games/${table.state.id}/join`));
  } catch (error) {
    // If someone else took the last seat, the form has gone and the visitor is watching.
    if (byId("join").hidden) notify(explain(error));
    else setText(byId("join-problem"), explain(error));
  }
});

link.addEventListener("focus", () => link.select());
copyOnClick(byId("copy"), () => link.value);
shareOnClick(byId("share"), () => ({ text: gettext("Play Six Dots with me!"), url: link.value }));
byId("withdraw").addEventListener("click", () => command("abort"));
byId("seat-ai").addEventListener("click", () => command("seat_ai", { seat: openSeat() }));
watch(showInvitation);
