/** Shows what waits on the player: under the masthead, and in the tab's title and icon. */

import { post } from "../net/api.js";
import { followTopics } from "../net/live.js";
import { announce, byId, setText } from "../ui/dom.js";
import { ignoreTaps } from "../ui/second-tap.js";
import { plain, setSentence } from "../ui/sentences.js";
import { recall, remember } from "../ui/settings.js";
import { describeSeek, followSeek } from "./lobby/elsewhere.js";
import { mountSwitch } from "./notifications/ask.js";
import { closeAllBut, noteVisibility, notify } from "./notifications/from-tab.js";
import { CHANGED, isOn } from "./notifications/subscription.js";
import { describe } from "./turn-notice/news.js";

/** @import {News} from "./turn-notice/news.js" */
/** @typedef {Schema["OwnState"]} Own */

/** A game's own page gets this long to move on to its rematch before that counts as news. */
const SETTLE_MS = 700;
/** News that can wait then shrinks to a button, which covers nothing. */
const FOLD_AFTER_MS = 5_000;
/** The notice would lie over it, so any news is a button from the start. */
const TICKING_CLOCK = '.game:not(.slow) .seat[aria-current="true"] .clock:not([hidden])';

const notice = byId("turn-notice");
const masthead = /** @type {HTMLElement} */ (notice.parentElement);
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

const isElsewhere = (/** @type {News} */ { url }) =>
  url !== location.pathname && url !== document.body.dataset.nextGame;
const elsewhere = () => (news ?? []).filter(isElsewhere);
const withSeek = () => [...(news ?? []), ...(own.seek ? [describeSeek(own.seek)] : [])];

const onShow = () =>
  withSeek()
    .filter(isElsewhere)
    .filter(({ key }) => !`${hidden.keys}`.split(",").includes(key));

function showInTab() {
  const count = elsewhere().length;
  const title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  if (document.title !== title) document.title = title;
  const isUnseen =
    document.hidden &&
    news?.some((item) => item.your_turn || item.news || item.kind === "takeback");
  const wanted = count || isUnseen ? `${notice.dataset.icon}` : usualIcon;
  if (!icon.href.endsWith(wanted)) icon.href = wanted;
}

/** @param {News | undefined} shown */
function foldInTime(shown) {
  const coversClock = Boolean(shown && document.querySelector(TICKING_CLOCK));
  const key = shown && !shown.urgent && !coversClock ? shown.key : "";
  const wasFolded = masthead.matches(".folded");
  const isFolded = coversClock || (Boolean(key) && key === folded.key);
  masthead.classList.toggle("folded", isFolded);
  if (isFolded !== wasFolded) ignoreTaps(notice);
  if (isFolded && !wasFolded && document.activeElement === hide) link.focus();
  if (key === folding.key) return;
  clearTimeout(folding.timer);
  const fold = () => {
    folded = { key };
    remember("folded-news", folded);
    render();
  };
  folding = { key, timer: key && !isFolded ? setTimeout(fold, FOLD_AFTER_MS) : 0 };
}

function render() {
  showInTab();
  const [first, ...rest] = onShow();
  if (first && first.url !== link.getAttribute("href")) ignoreTaps(notice);
  if (!first && notice.contains(document.activeElement)) {
    /** @type {HTMLElement} */ (notice.nextElementSibling).focus();
  }
  notice.hidden = !first;
  foldInTime(document.hidden ? undefined : first);
  masthead.classList.toggle(
    "has-turns",
    !first && elsewhere().some(({ kind }) => kind !== "begun"),
  );
  if (first && plain(first.text) !== words.textContent) announce(first.text);
  link.setAttribute("href", first?.url ?? "");
  link.dataset.count = `${rest.length + 1}`;
  setSentence(words, first?.text ?? "");
  setText(others, rest.length ? `+${rest.length}` : "");
}

/** @param {string} _topic @param {Own} state */
function onState(_topic, state) {
  own = state;
  followSeek(own, render);
  const before = news;
  news = (own.waiting ?? []).map(describe);
  const fresh = before && news.find(({ key }) => !before.some((each) => each.key === key));
  if (fresh) notify(fresh);
  closeAllBut(elsewhere());
  setTimeout(render, before && document.querySelector("main.game") ? SETTLE_MS : 0);
}

function follow() {
  if (!isFollowing) followTopics(["me"], { onState });
  isFollowing = true;
}

hide.addEventListener("click", () => {
  const [first] = onShow();
  // News is put away one by one, and on every device, so that none goes unread.
  if (first?.news) post(`/api/games/${first.game}/messages`, { type: "seen" }).catch(() => {});
  const hides = (/** @type {News} */ item) => (first?.news ? item === first : !item.news);
  const shown = onShow().map(({ key }) => key);
  const keys = withSeek().filter((item) => hides(item) || !shown.includes(item.key));
  hidden = { keys: keys.map(({ key }) => key) };
  remember("hidden-news", hidden);
  render();
});
document.addEventListener("visibilitychange", () => {
  hidden = recall("hidden-news", hidden);
  noteVisibility();
  if (news) closeAllBut(elsewhere());
  render();
});
// A game's page writes the title whenever its state changes, and may have a new address by then.
new MutationObserver(render).observe(/** @type {Node} */ (document.querySelector("title")), {
  childList: true,
});
document.addEventListener(CHANGED, () => isOn() && follow());
noteVisibility();
mountSwitch();
if (isOn() || notice.hasAttribute("data-awaits")) follow();
