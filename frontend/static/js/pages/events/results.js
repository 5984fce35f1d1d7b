/** The results page, on which a host voids a game's result or counts it again. */

import { post } from "../../net/api.js";
import { byId } from "../../ui/dom.js";
import { onSubmit } from "../forms.js";

const games = byId("games");

for (const form of games.querySelectorAll("form")) {
  const send = async () => {
    await post(`/api/events/${games.dataset.code}/control`, { ...form.dataset });
    location.reload();
  };
  onSubmit(form, send, form.querySelector(".problem"));
}
