/** Keeps "Your games" current while it is open. */

import { followTopics } from "../net/live.js";
import { readPage } from "../net/page.js";
import { byId } from "../ui/dom.js";
import { ignoreTaps } from "../ui/second-tap.js";

/** Keeps the time left true, and mends a read that failed. */
const RECHECK_MS = 60_000;

const lists = byId("lists");
let latestRequest = 0;

/** @param {Element} element */
const linksIn = (element) => [...element.querySelectorAll("a")].map(({ href }) => href);

async function reload() {
  if (document.hidden) return;
  const request = ++latestRequest;
  const fresh = (await readPage(location.href).catch(() => null))?.getElementById("lists");
  if (!fresh || fresh.textContent === lists.textContent || request !== latestRequest) return;
  if (`${linksIn(fresh)}` !== `${linksIn(lists)}`) ignoreTaps(lists);
  const focused = lists.querySelector(":focus")?.getAttribute("href");
  lists.replaceChildren(...fresh.childNodes);
  const same = [...lists.querySelectorAll("a")].find((a) => a.getAttribute("href") === focused);
  same?.focus({ preventScroll: true });
}

if (document.querySelector("#unfinished, [data-awaits]")) followTopics(["me"], { onState: reload });
document.addEventListener("visibilitychange", reload);
setInterval(reload, RECHECK_MS);
