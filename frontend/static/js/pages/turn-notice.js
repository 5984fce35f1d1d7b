/** Says that a game waits on the player: over the masthead, and in the tab's title and icon. */

import { followTopics } from "../net/live.js";
import { announce, byId, setText } from "../ui/dom.js";
import { ignoreTaps } from "../ui/second-tap.js";
import { recall, remember } from "../ui/settings.js";
import { newsOf } from "./turn-notice/news.js";
import { notify, offerNotifications } from "./turn-notice/notifications.js";

/** @typedef {import("./turn-notice/news.js").News} News */
/** @typedef {import("./lobby/types").Own} Own */

/** A game's own page gets this long to move on to its rematch before that counts as news. */
const SETTLE_MS = 700;
/** News that can wait then shrinks to a button, so that the masthead's links can be used. */
const FOLD_AFTER_MS = 5_000;

const notice = byId("turn-notice");
const masthead = /** @type {HTMLElement} */ (notice.parentElement);
const links = /** @type {HTMLElement} */ (masthead.querySelector("nav"));
/** @type {NodeListOf<HTMLElement>} */
const parts = notice.querySelectorAll("a, span, b, button");
const [link, words, others, hide] = parts;
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const usualIcon = icon.href;

/** Most urgent first; null until the server has said. @type {News[] | null} */
let news = null;
/** The keys that the player has hidden. They hold for every tab. */
let hidden = recall("hidden-news", { keys: [""] });
/** The key of the news that was last folded, on any page. */
let folded = recall("folded-news", { key: "" });
let folding = { key: "", timer: 0 };
let isFollowing = false;
/** @type {Own} */
let own = { games: [] };
/** Loaded for those who seek. @type {typeof import("./lobby/elsewhere.js") | undefined} */
let seeking;

const isElsewhere = (/** @type {News} */ { url }) =>
  url !== location.pathname && url !== document.body.dataset.nextGame;
const elsewhere = () => (news ?? []).filter(isElsewhere);
const withSeek = () => [
  ...(news ?? []),
  ...(own.seek && seeking ? [seeking.describeSeek(own.seek)] : []),
];

function showInTab() {
  const count = elsewhere().length;
  const title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  if (document.title !== title) document.title = title;
  const isOwnTurnUnseen = document.hidden && news?.some(({ isTurn }) => isTurn);
  const wanted = count || isOwnTurnUnseen ? `${notice.dataset.icon}` : usualIcon;
  if (!icon.href.endsWith(wanted)) icon.href = wanted;
}

/** @param {News | undefined} shown */
function foldInTime(shown) {
  const key = shown?.canWait ? shown.key : "";
  const [wasFolded, isFolded] = [masthead.matches(".folded"), Boolean(key) && key === folded.key];
  masthead.classList.toggle("folded", isFolded);
  if (isFolded && !wasFolded && document.activeElement === hide) link.focus();
  if (key === folding.key) return;
  clearTimeout(folding.timer);
  const fold = () => {
    folded = { key };
    remember("folded-news", folded);
    ignoreTaps(links);
    render();
  };
  folding = { key, timer: key && !isFolded ? setTimeout(fold, FOLD_AFTER_MS) : 0 };
}

function render() {
  showInTab();
  const [first, ...rest] = withSeek()
    .filter(isElsewhere)
    .filter(({ key }) => !`${hidden.keys}`.includes(key));
  const isChanged = first ? first.url !== link.getAttribute("href") : !notice.hidden;
  if (isChanged) ignoreTaps(first ? notice : links);
  if (!first && notice.contains(document.activeElement)) {
    /** @type {HTMLElement} */ (notice.nextElementSibling).focus();
  }
  notice.hidden = !first;
  masthead.classList.toggle("has-notice", Boolean(first));
  foldInTime(document.hidden ? undefined : first);
  masthead.classList.toggle("has-turns", !first && elsewhere().some(({ isTurn }) => isTurn));
  if (first && first.text !== words.textContent) announce(first.text);
  link.setAttribute("href", first?.url ?? "");
  link.dataset.count = `${rest.length + 1}`;
  setText(words, first?.text ?? "");
  setText(others, rest.length ? `+${rest.length}` : "");
}

/** @param {string} _topic @param {Own} state */
async function onState(_topic, state) {
  own = state;
  if (own.seek) seeking ??= await import("./lobby/elsewhere.js");
  seeking?.followSeek(own, render);
  const before = news;
  news = newsOf(own.games, own.rematches);
  const fresh = before && news.find(({ key }) => !before.some((each) => each.key === key));
  if (fresh) notify(fresh);
  setTimeout(render, before && document.querySelector("main.game") ? SETTLE_MS : 0);
}

function follow() {
  if (!isFollowing) followTopics(["me"], { onState });
  isFollowing = true;
}

hide.addEventListener("click", () => {
  hidden = { keys: withSeek().map(({ key }) => key) };
  remember("hidden-news", hidden);
  render();
});
document.addEventListener("visibilitychange", () => {
  hidden = recall("hidden-news", hidden);
  render();
});
// A game's page writes the title whenever its state changes, and may have a new address by then.
new MutationObserver(render).observe(/** @type {Node} */ (document.querySelector("title")), {
  childList: true,
});
offerNotifications(follow);
if (notice.hasAttribute("data-awaits")) follow();
