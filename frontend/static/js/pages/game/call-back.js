/** In a slow game, offers notifications once the player has nothing to do but wait. */

import { byId } from "../../ui/dom.js";
import { mountAsk } from "../notifications/ask.js";
import { CHANGED, isPushed } from "../notifications/subscription.js";

/** @import {Table} from "./types" */

export const describeLeaving = () =>
  isPushed()
    ? gettext("You can close this page. A notification will tell you when it is your turn.")
    : gettext("You can close this page. “Your games”, in the menu, brings you back.");

/** @param {Table} table */
export function mountCallBack(table) {
  if (!table.state.clock?.days) return;
  const status = byId("status");
  const isWaiting = () => byId("detail").textContent === describeLeaving();
  const asks = [...document.querySelectorAll("main .notify-ask")].map((ask) =>
    mountAsk(/** @type {HTMLElement} */ (ask), status.contains(ask) ? isWaiting : () => true),
  );
  table.watch(() => {
    for (const show of asks) show();
    status.classList.toggle("asking", Boolean(status.querySelector(".notify-ask:not([hidden])")));
  });
  table.listen(document, CHANGED, () => table.update({}));
}
