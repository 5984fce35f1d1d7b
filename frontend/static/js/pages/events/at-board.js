/** On the page of an event's game: the press for the next one. */

import { explain } from "../../net/api.js";
import { byId, fill, make, setText } from "../../ui/dom.js";
import { table } from "../game.js";
import { accompany } from "./accompany.js";
import { followEvent } from "./event.js";

const event = followEvent(byId("event-bar").dataset.code ?? "");
const next = make("button", { id: "next-game", class: "button primary grow", type: "button" });
byId("result-extra").append(next);

const canPlayOn = () => Boolean(event.state?.you?.member) && event.state?.status !== "ended";

next.textContent = table.isSeated() ? gettext("Next game") : gettext("Go back");
event.watch(({ name }) => {
  const back = fill(gettext("Back to %(name)s"), { name: `\u2068${name}\u2069` });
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
accompany(event);
