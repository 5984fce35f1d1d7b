/** Clears what this browser holds for pupils who have left it. */

import { pupil, remember } from "./settings.js";

/** @param {string | null} key @returns {number} the pupil whose key it is, or 0 */
const ownerOf = (key) => Number(key?.match(/^pupil (\d+) /)?.[1] ?? 0);

/** Progress that could not be sent waits a while for a pupil with a card. @param {string} key */
const isWaiting = (key) =>
  key.endsWith(" unsaved") && JSON.parse(localStorage.getItem(key) ?? "{}").waitsUntil > Date.now();

/** The server is asked, since Back may have brought this page from before they sat down.
 * @param {PageTransitionEvent} shown
 */
async function clearOthers({ persisted }) {
  const keys = Object.keys(localStorage).filter((key) => ownerOf(key) && !isWaiting(key));
  if (keys.every((key) => ownerOf(key) === pupil)) return;
  const response = await fetch("/api/me");
  if (!response.ok) return;
  const me = await response.json();
  for (const key of keys) if (ownerOf(key) !== me.id) localStorage.removeItem(key);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (me.pupil && me.id !== pupil && (persisted || visit?.type === "back_forward"))
    location.reload();
}

// This tells the other tabs, and any page that Back brings, that a pupil has sat down.
if (pupil) remember("here", {});
// Storage may be blocked, or the server away. The next page tries again.
addEventListener("pageshow", (shown) => clearOthers(shown).catch(() => {}));
