/** The buttons that make a seek, and the card that says how it stands. */

import { explain, post } from "../../net/api.js";
import { byId, fill, setText } from "../../ui/dom.js";
import { recall, remember } from "../../ui/settings.js";
import { goToPairedGame, pairedGame } from "./paired.js";

/** @import {Own, Page, Pool, Seek} from "./types" */

/** @param {Page} page @param {() => void} onBecomingPlayer */
export function createPools(page, onBecomingPlayer) {
  const buttons = [...document.querySelectorAll("button")].filter((each) => each.dataset.variant);
  const rated = /** @type {HTMLInputElement | null} */ (document.getElementById("rated"));
  const isRated = () => Boolean(rated?.checked);
  /** @type {Own} */
  let own = { games: [] };
  /** @type {Pool[]} */
  let pools = [];
  let offerAt = 0;
  let timer = 0;
  let requests = Promise.resolve();
  let unanswered = 0;
  let wasSeeking = false;

  /** One after another, so that the last press is the one that holds.
   * @param {() => Promise<{game: string | null}>} request
   */
  function send(request) {
    unanswered += 1;
    setText(byId("problem"), "");
    requests = requests.then(async () => {
      try {
        const { game } = await request();
        if (game) goToPairedGame(game);
      } catch (error) {
        setText(byId("problem"), explain(error));
      }
      unanswered -= 1;
    });
  }

  /** @param {string} variant */
  const seek = (variant) =>
    send(async () => {
      if (!page.isPlayer) {
        await post("/api/me");
        page.isPlayer = true;
        onBecomingPlayer();
      }
      const answer = await post("/api/seeks", { variant, rated: isRated() });
      wasSeeking = true;
      return answer;
    });

  /** @param {Seek} seek @param {boolean} hasOffer */
  function wordsFor({ variant, rated: isRatedSeek }, hasOffer) {
    const isOtherKind = (/** @type {Pool} */ pool) =>
      pool.variant === variant && pool.rated !== isRatedSeek;
    // A guest has no switch. The wait keeps one's own earlier seek out of the count.
    if (rated && hasOffer && pools.some(isOtherKind)) {
      return isRatedSeek
        ? gettext("Someone is waiting under “Just for fun”. You could try there.")
        : gettext("Someone is waiting under “Rated”. You could try there.");
    }
    if (hasOffer) return gettext("Nobody has come yet. Keep waiting, or play a bot.");
    const text = isRatedSeek
      ? gettext("Looking for a rated match of %(game)s…")
      : gettext("Looking for someone to play %(game)s…");
    return fill(text, { game: page.variants[variant].name });
  }

  function render() {
    const { seek } = own;
    const game = pairedGame(own);
    const hasOffer = Boolean(seek) && Date.now() >= offerAt;
    /** @param {Pool} pool */
    const othersIn = (pool) =>
      pool.waiting - Number(pool.variant === seek?.variant && pool.rated === seek.rated);
    /** @param {(pool: Pool) => boolean} isCounted */
    function waitingIn(isCounted) {
      const others = pools.filter(isCounted).reduce((sum, pool) => sum + othersIn(pool), 0);
      const text = ngettext("%(others)s waiting", "%(others)s waiting", others);
      return others > 0 ? fill(text, { others }) : "";
    }
    /** @param {HTMLElement} button @param {Pool} pool */
    const joins = (button, pool) =>
      pool.variant === button.dataset.variant && pool.rated === isRated();
    for (const button of buttons) {
      const isOwn = seek?.variant === button.dataset.variant;
      button.setAttribute("aria-pressed", `${isOwn}`);
      const note = isOwn ? gettext("Looking…") : waitingIn((pool) => joins(button, pool));
      setText(/** @type {Element} */ (button.lastElementChild), note);
    }
    // A guest cannot join a rated pool.
    const isFolded = (/** @type {Pool} */ pool) =>
      !joins(buttons[0], pool) && !(pool.rated && !rated);
    setText(byId("waiting-elsewhere"), waitingIn(isFolded));
    const idle = game ? gettext("You have a game to finish first.") : "";
    setText(byId("seek-status"), seek ? wordsFor(seek, hasOffer) : idle);
    byId("seek-hint").hidden = Boolean(seek || game);
    byId("meanwhile").hidden = byId("stop").hidden = !seek;
    byId("play-bot").hidden = !hasOffer;
    if (seek) setText(byId("play-bot"), fill(gettext("Play %(name)s"), seek.bot));
    for (const link of byId("bots").querySelectorAll("a")) {
      link.search = link.search.replace(/(&rated=1)?$/, isRated() ? "&rated=1" : "");
    }
    byId("resume").hidden = !game;
    byId("resume").setAttribute("href", `/g/${game}`);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => seek(`${button.dataset.variant}`));
    button.disabled = false;
  }
  byId("stop").addEventListener("click", () => send(() => post("/api/seeks", {}, "DELETE")));
  byId("play-bot").addEventListener("click", () => send(() => post("/api/seeks/bot")));
  rated?.closest("fieldset")?.addEventListener("change", () => {
    remember("lobby", { rated: isRated() });
    if (own.seek) seek(own.seek.variant);
    render();
  });

  /** @param {boolean} value */
  function setRated(value) {
    const choice = value ? rated : document.getElementById("casual");
    if (choice instanceof HTMLInputElement) choice.checked = true;
    // The main button must not stake a rating on a choice that is out of sight.
    if (isRated()) byId("more-pools").setAttribute("open", "");
  }

  // A finished game's "New opponent" leads here. Another site's link must not start a seek.
  const asked = new URLSearchParams(location.search);
  const variant = asked.get("seek") ?? "";
  const isAsked = Object.keys(page.variants).includes(variant);
  setRated(isAsked ? asked.has("rated") : recall("lobby", { rated: false }).rated);
  history.replaceState(null, "", location.pathname);
  if (isAsked && document.referrer.startsWith(`${location.origin}/`)) seek(variant);

  return {
    /** @param {Pool[]} counts */
    showCounts(counts) {
      pools = counts;
      render();
    },
    /** @param {Own} state */
    showOwn(state) {
      own = state;
      const game = pairedGame(own);
      if (game && wasSeeking) goToPairedGame(game);
      clearTimeout(timer);
      if (own.seek) {
        wasSeeking = true;
        offerAt = Date.now() + own.seek.bot.in_ms;
        timer = setTimeout(render, own.seek.bot.in_ms + 20);
        if (!unanswered) setRated(own.seek.rated);
      }
      render();
    },
  };
}
