/** Keeps the Hall of Fame current, and searches it as a name is typed. */

import { followTopics } from "../net/live.js";
import { announce, byId, fill } from "../ui/dom.js";

const TYPING_PAUSE_MS = 250;
const SPREAD_MS = 1_500;
/** Catches midnight, and a read that failed. */
const RECHECK_MS = 60_000;

const standings = byId("standings");
const search = /** @type {HTMLFormElement} */ (byId("search"));

let shown = "";
let latestRequest = 0;
let waiting = 0;
let typing = 0;

const rows = () => [...standings.querySelectorAll("li")];

/** @returns {Promise<HTMLElement[] | undefined>} the rows that are new, if anything changed */
async function reload() {
  const request = ++latestRequest;
  const url = new URL(location.href);
  url.searchParams.set("part", "");
  // A failed read leaves the list as it is; the next change or recheck mends it.
  const markup = await fetch(url)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (markup === null || markup === shown || request !== latestRequest) return;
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

async function find() {
  const [period, name] = [...new FormData(search).values()].map(String);
  history.replaceState(
    null,
    "",
    `?${new URLSearchParams(name ? { period, q: name } : { period })}`,
  );
  await reload();
  const count = rows().length;
  if (name)
    announce(fill(ngettext("%(count)s name found", "%(count)s names found", count), { count }));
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
followTopics(["hall-of-fame"], { onState: reloadSoon });
document.addEventListener("visibilitychange", reloadSoon);
setInterval(reloadSoon, RECHECK_MS);
