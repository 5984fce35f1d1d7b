/** On any other page: the way back to a member's class or arena. */

import { byId, fill, setText } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { accompany, isHere, markEvent, placeToBe } from "./accompany.js";
import { followEvent } from "./event.js";

const bar = byId("event-bar");
const link = /** @type {HTMLElement} */ (bar.firstElementChild);
const event = followEvent(bar.dataset.code ?? "");

event.onGone = () => markEvent("");
event.watch((state) => {
  const { name, activity, you } = state;
  const isAtWork = activity && you?.member && isHere(placeToBe(state));
  const text = isAtWork
    ? gettext("Your teacher will bring you back to %(name)s.")
    : gettext("Back to %(name)s");
  // The link would lead straight back here, to a board wiped clean.
  if (isAtWork) link.removeAttribute("href");
  else link.setAttribute("href", `/j/${event.code}`);
  setText(link, fill(text, { name: verbatim(name) }));
});
accompany(event);
