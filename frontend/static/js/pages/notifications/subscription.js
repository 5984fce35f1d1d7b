/** Whether this player wants notifications in this browser, and the subscription that brings them. */

import { explain, get, post, Refusal } from "../../net/api.js";
import { lastSubscriberGone, leavePushService } from "../../ui/last-subscriber.js";
import { pupil, recall, remember } from "../../ui/settings.js";
import { registerWorker } from "../../ui/worker.js";

/** With "tab" the browser allows notifications but has no push, so an open tab shows them.
 * @typedef {"push" | "tab" | "no"} Wish
 */

/** Tells the page's switch and asks that the wish has changed. */
export const CHANGED = "notifications-changed";
const PATIENCE_MS = 20_000;

/** A newcomer becomes a player after the page has opened. */
let player = Number(document.getElementById("shown-for")?.dataset.player ?? 0);
let isRenewed = false;

const hasNotifications = () => "Notification" in window && "serviceWorker" in navigator;

function permission() {
  if ("Notification" in window) return Notification.permission;
  return "default";
}

/** Only Safari on an iPhone or an iPad has `standalone`, and it is false outside the home screen. */
export const needsHomeScreen = () =>
  !hasNotifications() && "standalone" in navigator && !navigator.standalone;

export const canOffer = () =>
  isSecureContext && !pupil && self === top && (hasNotifications() || needsHomeScreen());

/** By player, since people share browsers. `on` is from when a browser had one wish.
 * @returns {Record<string, Wish | boolean | undefined>}
 */
const wishes = () => recall("notifications", {});

/** @param {Wish} wish */
function store(wish) {
  remember("notifications", { ...wishes(), on: undefined, [player]: wish });
  document.dispatchEvent(new Event(CHANGED));
}

const wish = () => wishes()[player] ?? (player && wishes().on ? "tab" : undefined);

export const isOn = () =>
  canOffer() && permission() === "granted" && (wish() === "push" || wish() === "tab");

export const isPushed = () => isOn() && wish() === "push";

export const mayAsk = () => canOffer() && !isOn() && wish() !== "no" && permission() !== "denied";

async function findPlayer() {
  player ||= (await get("/api/me")).id ?? 0;
}

async function subscribe() {
  const [{ key }] = await Promise.all([get("/api/push"), registerWorker(), lastSubscriberGone]);
  // Even if no push is to be had, since the next person must not find a tab's notifications either.
  remember("subscriber", { player });
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // The site has another key now, as after a move to new data.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  await post("/api/push", subscription.toJSON());
  // It may have been switched off meanwhile.
  if (wish() === "no") await switchOff();
  else store("push");
}

/** A new password or language, a restore, or the browser itself may have outdated the last one. */
export function renewSubscription() {
  if (isRenewed || !isOn()) return;
  isRenewed = true;
  subscribe().catch(() => {});
}

/** Call it from a press. @returns {Promise<string>} what the player should know, if anything */
export async function switchOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    document.dispatchEvent(new Event(CHANGED));
    return gettext("Your browser blocks notifications from this site. Allow them in its settings.");
  }
  try {
    await findPlayer();
    store("tab");
    await new Promise((resolve, reject) => {
      subscribe().then(resolve, reject);
      setTimeout(reject, PATIENCE_MS);
    });
    return "";
  } catch (error) {
    if (error instanceof Refusal && error.isPassing) return explain(error);
    return gettext("In this browser, notifications work only while this site is open in a tab.");
  }
}

/** Either the browser or the server is enough to stop them. */
export async function switchOff() {
  await findPlayer().catch(() => {});
  store("no");
  await Promise.allSettled([leavePushService(), post("/api/push", {}, "DELETE")]);
}
