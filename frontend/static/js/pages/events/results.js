/** The results page, on which a host voids a game's result or counts it again. */

import { explain, post } from "../../net/api.js";
import { byId, onSubmit, setText } from "../../ui/dom.js";

const games = byId("games");

for (const form of games.querySelectorAll("form")) {
  onSubmit(form, async () => {
    try {
      await post(`/api/events/${games.dataset.code}/control`, { ...form.dataset });
      location.reload();
    } catch (error) {
      setText(/** @type {Element} */ (form.querySelector(".problem")), explain(error));
    }
  });
  form.querySelector("button")?.removeAttribute("disabled");
}
