/** Installs the service worker once a page has loaded and settled. */

import { extendSittingWithUse, isShell, notePerson } from "./person.js";

const SETTLED_AFTER_MS = 1_000;

/** Gives nothing where there can be no worker, as on a plain address. A new one may still be
 * installing: `navigator.serviceWorker.ready` waits for that.
 * @returns {Promise<ServiceWorkerRegistration | undefined>}
 */
export async function registerWorker() {
  try {
    // Another language is another script, which brings its own shell.
    const script = `/service-worker.js?language=${document.documentElement.lang}`;
    return await navigator.serviceWorker.register(script);
  } catch {
    return undefined;
  }
}

function hasWorker() {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    // A plain address has no such object, and a browser that blocks storage refuses it.
    return false;
  }
}

/** Whether the shell can be counted on. */
export const worksOffline = () =>
  isShell || (hasWorker() && Boolean(document.getElementById("when-idle")));

/** @param {boolean} isNoted */
async function prepare(isNoted) {
  const scripts = document.getElementById("when-idle");
  if (!(scripts instanceof HTMLTemplateElement) || !(await registerWorker())) return;
  if (!isNoted) notePerson();
  const { active } = await navigator.serviceWorker.ready;
  // It is ready a moment before it takes the page over, and until then no progress would be kept.
  if (active?.state === "activating") {
    await new Promise((go) => active.addEventListener("statechange", go));
  }
  document.head.append(scripts.content.cloneNode(true));
}

export function prepareForOffline() {
  if (self !== top) return;
  const isNoted = hasWorker();
  if (isNoted) notePerson();
  extendSittingWithUse();
  const address = new URL(location.href);
  if (address.searchParams.has("online")) {
    address.searchParams.delete("online");
    history.replaceState(history.state, "", address);
  }
  addEventListener("load", () => setTimeout(() => prepare(isNoted), SETTLED_AFTER_MS));
}
