/** Keeps the notifications of whoever had this browser from the next person. */

import { recall, remember } from "./settings.js";

/** Also stops what a push service still holds for this browser. */
export async function leavePushService() {
  const registration = await navigator.serviceWorker.getRegistration();
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  remember("subscriber", { player: 0 });
}

async function leaveIfPlayerChanged() {
  const { player } = recall("subscriber", { player: 0 });
  if (!player || `${player}` === document.getElementById("shown-for")?.dataset.player) return;
  // An error page, or one that was kept for use offline, names nobody.
  const response = await fetch("/api/me");
  if (response.ok && (await response.json()).id !== player) await leavePushService();
}

/** If it fails, the next page tries again. */
export const lastSubscriberGone = leaveIfPlayerChanged().catch(() => {});
