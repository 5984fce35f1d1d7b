/** An open tab's own notifications. The server pushes no turn of a game at one sitting. */

import { siteName } from "../../ui/dom.js";
import { recall, remember } from "../../ui/settings.js";
import { isOn } from "./subscription.js";

/** @import {News} from "../turn-notice/news.js" */

const tab = Math.random();

/** The tab in front shows the notice itself, so the others keep quiet. */
const tabInFront = () => recall("in-front", { tab: 0 }).tab;

/** As the server's, so that a game has one notification. @param {News} news */
const tagOf = ({ game, key }) => game ?? key;

export function noteVisibility() {
  if (!document.hidden) remember("in-front", { tab });
  else if (tabInFront() === tab) remember("in-front", { tab: 0 });
}

/** @param {News} news */
export async function notify(news) {
  if (!isOn() || !document.hidden || tabInFront()) return;
  const [{ url, key }, tag] = [news, tagOf(news)];
  // As in a push: a locked screen shows it to anyone, and a pupil's name stays in their class.
  const text = news.private ? gettext("A game is waiting for you") : news.text;
  const registration = await navigator.serviceWorker.ready;
  const shown = await registration.getNotifications({ tag });
  if (shown.some((each) => each.data?.key === key)) return;
  const icon = document.querySelector("link[rel=apple-touch-icon]")?.getAttribute("href") ?? "";
  const options = { body: siteName(), icon, tag, renotify: true, data: { url, key } };
  await registration.showNotification(text, options);
}

/** Closes those that have been dealt with, or whose game is on the screen. @param {News[]} news */
export async function closeAllBut(news) {
  if (!isOn() || document.hidden) return;
  const registration = await navigator.serviceWorker.ready;
  for (const shown of await registration.getNotifications()) {
    if (!news.some((each) => tagOf(each) === shown.tag)) shown.close();
  }
}
