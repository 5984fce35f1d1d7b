/** For the pages that another site may frame. Every other page opens in a tab of its own. */

import { HANDED_OVER, startPractice } from "./practice.js";

/** @param {Event} event */
function leaveByNewTab({ target }) {
  const link = /** @type {Element} */ (target).closest("a");
  const mayStay = link?.origin === location.origin && /^\/learn(\/|$)/.test(link.pathname);
  if (link && !mayStay) link.target = "_blank";
}

/** If it fails, the page's own button is still there, and says why. @param {string} text */
async function takeOver(text) {
  history.replaceState(null, "", location.pathname + location.search);
  await startPractice(JSON.parse(decodeURIComponent(text)));
}

if (self !== top) {
  addEventListener("click", leaveByNewTab, true);
  // They need cookies, and lead to pages that cannot be framed.
  for (const part of document.querySelectorAll("#menu :is(form, ul)"))
    part.toggleAttribute("hidden", true);
} else if (location.hash.startsWith(HANDED_OVER)) {
  takeOver(location.hash.slice(HANDED_OVER.length)).catch(() => {});
}
