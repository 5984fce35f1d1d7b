/** Keeps the Hall of Fame current, and searches it as a name is typed. */

import { call, post } from "../net/api.js";
import { keepSocket } from "../net/socket.js";
import { announce, byId, fill, make } from "../ui/dom.js";

const TYPING_PAUSE_MS = 250;
const SEARCH_AGAIN_MS = 3_000;
const SPREAD_MS = 1_500;
/** Catches midnight, and a read that failed. */
const RECHECK_MS = 60_000;

const standings = byId("standings");
const search = /** @type {HTMLFormElement} */ (byId("search"));
const unreachable = make(
  "p",
  { class: "notice", role: "alert" },
  gettext("Cannot reach the server. Check your connection and try again."),
);

let shown = "";
/** The name that the list on the page was searched for. */
let shownQuery = askedQuery();
let latestRequest = 0;
let waiting = 0;
let typing = 0;

function askedQuery() {
  return new URLSearchParams(location.search).get("q") ?? "";
}

const rows = () => [...standings.querySelectorAll("li")];

/** @returns {Promise<HTMLElement[] | void>} the rows that are new to the same search */
async function reload() {
  const request = ++latestRequest;
  const url = new URL(location.href);
  url.searchParams.set("part", "");
  const markup = await call(url.href, {}, "text").catch(() => null);
  if (request !== latestRequest) return;
  if (markup === null) return showFailure();
  const isNewSearch = shownQuery !== askedQuery();
  shownQuery = askedQuery();
  unreachable.remove();
  standings.hidden = false;
  const fresh = markup === shown ? [] : replaceList(markup);
  if (!isNewSearch) return fresh;
  if (shownQuery) announceCount();
}

/** An old list may stay, but not as the answer to another search. */
function showFailure() {
  standings.hidden = shownQuery !== askedQuery();
  if (!standings.hidden) return unreachable.remove();
  if (!unreachable.isConnected) standings.before(unreachable);
  setTimeout(reloadSoon, SEARCH_AGAIN_MS);
}

function announceCount() {
  const count = rows().length;
  announce(fill(ngettext("%(count)s name found", "%(count)s names found", count), { count }));
}

/** @param {string} markup @returns {HTMLElement[]} the rows that are new */
function replaceList(markup) {
  const known = new Set(rows().map((row) => row.dataset.entry));
  const focused = standings.querySelector(":focus");
  shown = markup;
  standings.innerHTML = markup;
  if (focused) refocus(focused);
  return rows().filter((row) => !known.has(row.dataset.entry));
}

/** Focuses what has taken the place of `gone`, or else the list. @param {Element} gone */
function refocus(gone) {
  const same = standings.querySelector(`[href="${CSS.escape(gone.getAttribute("href") ?? "")}"]`);
  (same instanceof HTMLElement ? same : standings).focus({ preventScroll: true });
}

/** Readers spread their requests out, so that one save does not bring them all at once. */
function reloadSoon() {
  if (waiting || document.hidden) return;
  waiting = setTimeout(async () => {
    waiting = 0;
    for (const row of (await reload()) ?? []) row.classList.add("fresh");
  }, Math.random() * SPREAD_MS);
}

function find() {
  const [period, name] = [...new FormData(search).values()].map(String);
  history.replaceState(
    null,
    "",
    `?${new URLSearchParams(name ? { period, q: name } : { period })}`,
  );
  reload();
}

/** The links to the other periods carry the search with them. */
function updatePeriodLinks() {
  const name = String(new FormData(search).get("q"));
  for (const link of byId("periods").querySelectorAll("a")) {
    const query = new URLSearchParams(link.search);
    if (name) query.set("q", name);
    else query.delete("q");
    link.search = `${query}`;
  }
}

search.addEventListener("input", () => {
  updatePeriodLinks();
  clearTimeout(typing);
  typing = setTimeout(find, TYPING_PAUSE_MS);
});

let revision = "";
keepSocket("/ws/hall-of-fame", {
  onOpen: reloadSoon,
  onMessage: ({ type }) => type === "changed" && reloadSoon(),
  onOffline: (isOffline) => isOffline || reloadSoon(),
  async poll() {
    const topic = "hall-of-fame";
    const { messages } = await post("/api/poll", { topics: [topic], seen: { [topic]: revision } });
    if (!messages.length) return;
    revision = messages[0].revision ?? "";
    reloadSoon();
  },
});
document.addEventListener("visibilitychange", reloadSoon);
setInterval(reloadSoon, RECHECK_MS);
