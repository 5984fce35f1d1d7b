/** On any other page: the way back to a member's class or arena. */

import { byId, fill, setText } from "../../ui/dom.js";
import { accompany, markEvent } from "./accompany.js";
import { followEvent } from "./event.js";

const bar = byId("event-bar");
const link = /** @type {HTMLElement} */ (bar.firstElementChild);
const event = followEvent(bar.dataset.code ?? "");

event.onGone = () => markEvent("");
event.watch(({ name, activity, you }) => {
  const text =
    activity && you?.member
      ? gettext("Your teacher will bring you back to %(name)s.")
      : gettext("Back to %(name)s");
  setText(link, fill(text, { name: `\u2068${name}\u2069` }));
});
accompany(event);
