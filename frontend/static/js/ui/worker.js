/** Installs the service worker. */

/** Gives nothing where there can be no worker, as on a plain address. A new one may still be
 * installing: `navigator.serviceWorker.ready` waits for that.
 * @returns {Promise<ServiceWorkerRegistration | undefined>}
 */
export async function registerWorker() {
  try {
    const script = `/service-worker.js?language=${document.documentElement.lang}`;
    return await navigator.serviceWorker.register(script);
  } catch {
    return undefined;
  }
}
