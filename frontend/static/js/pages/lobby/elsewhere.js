/** A seek on any page: keeps it alive, words its notice, and leads to its game. */

import { followTopics } from "../../net/live.js";
import { goToPairedGame, pairedGame } from "./paired.js";

/** @type {ReturnType<typeof followTopics> | null} */
let keeper = null;
let offerAt = 0;
let timer = 0;

/** The page's game changes, and ends, without a new page. @param {import("./types").Own} own */
function showsGameWithPeople({ games }) {
  const shown = [location.pathname, document.body.dataset.nextGame];
  return games.some(
    ({ id, terms, status }) => terms.presence && status === "playing" && shown.includes(`/g/${id}`),
  );
}

/** Leaving would cost them a game or their words, so the notice has to do.
 * @param {import("./types").Own} own
 */
const isBusy = (own) =>
  showsGameWithPeople(own) ||
  Boolean(document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])"));

/** @param {import("./types").Own} own @param {() => void} onOffer */
export function followSeek(own, onOffer) {
  const game = pairedGame(own);
  if (keeper && game && !document.hidden && !isBusy(own)) goToPairedGame(game);
  clearTimeout(timer);
  if (own.seek) {
    keeper ??= followTopics(["lobby"], { onState() {} });
    offerAt = Date.now() + own.seek.bot.in_ms;
    timer = setTimeout(onOffer, own.seek.bot.in_ms + 20);
  } else {
    keeper?.close();
    keeper = null;
  }
}

/** @param {import("./types").Seek} seek @returns {import("../turn-notice/news.js").News} */
export function describeSeek({ id }) {
  const hasOffer = Date.now() >= offerAt;
  const text = hasOffer
    ? gettext("Still looking. Play a bot instead?")
    : gettext("Looking for an opponent…");
  return { key: `seek.${id}.${hasOffer}`, url: "/lobby", text };
}
