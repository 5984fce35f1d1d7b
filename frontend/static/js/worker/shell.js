// Keeps the shell, and shows it when the server is out of reach. No other answer is ever stored.

const CACHE_PREFIX = "shell-";
const OWN_CACHE = CACHE_PREFIX + VERSION;
/** How long a line may hang before a page that works offline is shown without it. */
const PATIENCE_MS = 3_000;
const ASK_AGAIN_MS = 2_000;

/** A file's address has a hash of its content, so the HTTP cache cannot hold another release's.
 * @param {string} address
 */
async function fetchFile(address) {
  const response = await fetch(address);
  // A network's login page answers at any address.
  if (!response.ok || response.headers.get("Content-Type")?.includes("html")) {
    throw new Error(`${address} is not to be had`);
  }
  return new Response(await response.blob(), {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
}

/** All or nothing. After a failure the last worker stays, and the next page tries again.
 * @param {Shell} shell
 */
async function keepFiles({ files }) {
  const responses = await Promise.all(files.map(fetchFile));
  // Caches are listed in the order that they were made, and this one must come last.
  await caches.delete(OWN_CACHE);
  const cache = await caches.open(OWN_CACHE);
  await Promise.all(files.map((address, index) => cache.put(address, responses[index])));
}

/** A browser may clear the cache and keep the worker. @param {Shell} shell */
async function restoreFiles(shell) {
  if (!(await caches.has(OWN_CACHE))) await keepFiles(shell);
}

/** The last one stays, since a page of it may be loading at this moment. */
async function dropOldCaches() {
  const names = await caches.keys();
  const old = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== OWN_CACHE);
  await Promise.all((SHELL ? old.slice(0, -1) : old).map((name) => caches.delete(name)));
}

/** @param {Shell} shell @param {string} name */
const shellPage = ({ pages, policy }, name) =>
  new Response(pages[name], {
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy },
  });

/** Firefox answers a failed preload with an error, where others throw. A proxy has its own page
 * for a server that is down. The site's own have its policy or, when it is full, a time to wait.
 * @param {Response} response
 */
const isFailure = ({ type, status, headers }) =>
  type === "error" ||
  (status >= 500 && !headers.has("Content-Security-Policy") && !headers.has("Retry-After"));

/** The server's page whenever it can be had, so none is ever stale.
 * @param {FetchEvent} event @param {Shell} shell @returns {Promise<Response>}
 */
async function openPage(event, shell) {
  const { pathname, searchParams } = new URL(event.request.url);
  const name = shell.addresses[pathname];
  const standIn = () => shellPage(shell, name ?? "game");
  const fetched = Promise.resolve(event.preloadResponse)
    .then((preloaded) => preloaded ?? fetch(event.request))
    .then((response) => (isFailure(response) ? standIn() : response), standIn);
  event.waitUntil(fetched.then(() => restoreFiles(shell)).catch(() => {}));
  if (name && searchParams.has("offline") && !searchParams.has("online")) return standIn();
  // What the shell lacks may take as long as it needs: a download, or a form for another board.
  if (!name || searchParams.has("online") || searchParams.has("variant")) return fetched;
  return Promise.race([fetched, new Promise((go) => setTimeout(go, PATIENCE_MS)).then(standIn)]);
}

/** @param {Request} request */
async function openFile(request) {
  // Storage that fails must not take the site with it.
  const kept = await caches.match(request.url).catch(() => undefined);
  return kept ?? fetch(request);
}

/** No page is reloaded for it: one that is open has its scripts already. */
async function install() {
  if (SHELL) await keepFiles(SHELL);
  worker.skipWaiting();
  // Chromium forgets that request if a page fetches anything just as the last worker stops.
  setTimeout(() => worker.skipWaiting(), ASK_AGAIN_MS);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => {
  // With preloading, a page is asked for while the worker is still starting.
  const preloading = worker.registration.navigationPreload?.[SHELL ? "enable" : "disable"]();
  event.waitUntil(Promise.allSettled([preloading, dropOldCaches(), worker.clients.claim()]));
});

if (SHELL) {
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    if (request.method !== "GET") return;
    if (request.mode === "navigate") {
      const isFramed = request.destination !== "document";
      const asIs = async () => (await event.preloadResponse) ?? fetch(request);
      event.respondWith(isFramed ? asIs() : openPage(event, SHELL));
    } else if (request.url.startsWith(`${location.origin}/static/`)) {
      event.respondWith(openFile(request));
    }
  });
}
