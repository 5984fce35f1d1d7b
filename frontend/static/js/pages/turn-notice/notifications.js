/** The browser's own notifications, for a player who has asked for them in the menu. */

import { byId, setText, siteName } from "../../ui/dom.js";
import { recall, remember } from "../../ui/settings.js";

/** Tablets, and any browser on plain HTTP, have none. */
const Notifications = isSecureContext && "Notification" in window ? Notification : null;
const tab = Math.random();

const isWanted = () =>
  Notifications?.permission === "granted" && recall("notifications", { on: false }).on;

/** The tab in front shows the notice itself, so the others keep quiet. */
const tabInFront = () => recall("in-front", { tab: 0 }).tab;

function noteVisibility() {
  if (!document.hidden) remember("in-front", { tab });
  else if (tabInFront() === tab) remember("in-front", { tab: 0 });
}

/** @param {import("./news.js").News} news */
export function notify({ text, url, key }) {
  if (!Notifications || !isWanted() || !document.hidden || tabInFront()) return;
  // The tag makes one notification of the same news from several tabs.
  new Notifications(siteName(), { body: text, tag: key }).onclick = () => {
    focus();
    if (location.pathname !== url) location.assign(url);
  };
}

/** Returns why it cannot be done, if it cannot. @param {typeof Notification} kind */
async function switchOn(kind) {
  if ((await kind.requestPermission()) !== "granted") {
    return gettext("Your browser blocks notifications from this site. Allow them in its settings.");
  }
  try {
    new kind(siteName(), { body: gettext("You will be told like this when it is your turn.") });
    return "";
  } catch {
    // Phones allow notifications only from a service worker.
    return gettext("This browser cannot show them.");
  }
}

/** Shows the menu's switch. @param {() => void} onWanted called now or when it is switched on */
export function offerNotifications(onWanted) {
  if (!Notifications) return;
  const box = byId("notifications");
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const remark = /** @type {HTMLElement} */ (box.querySelector("p"));
  box.hidden = false;
  input.checked = isWanted();
  if (input.checked) onWanted();
  input.addEventListener("change", async () => {
    const problem = input.checked ? await switchOn(Notifications) : "";
    const on = input.checked && !problem;
    input.checked = on;
    remember("notifications", { on });
    setText(remark, on ? gettext("It works while this site is open in a tab.") : problem);
    if (on) onWanted();
  });
  noteVisibility();
  document.addEventListener("visibilitychange", noteVisibility);
}
