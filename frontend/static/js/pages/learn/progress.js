/** Progress in the puzzles and the course, which the server keeps. */

import { get, post, Refusal } from "../../net/api.js";
import { make, setText } from "../../ui/dom.js";
import { forgetBrowserProgress, readBrowserProgress } from "./browser-progress.js";

/** @typedef {"easy" | "medium" | "hard"} Grade */

/**
 * @typedef {object} Progress
 * @property {boolean} is_player
 * @property {Record<Grade | "solved" | "clean", number>} run
 * @property {{date: string, trail: string, solved: boolean, in_a_row: number, days: number}} daily
 * @property {string[]} course
 */

const RETRY_MS = 3_000;
/** A browser keeps the site's cookies from a frame in another site. */
const canSave = self === top || document.cookie.includes("csrftoken=");

/** Saves go one at a time, since a newcomer's first makes their cookie. @type {Promise<unknown>} */
let saving = Promise.resolve();

/** First hands over whatever this browser kept by itself.
 * @param {{mayJoin: boolean}} options whether that may make a visitor a player
 * @returns {Promise<Progress>}
 */
export async function loadProgress({ mayJoin } = { mayJoin: true }) {
  /** @type {Progress} */
  const progress = await get("/api/progress");
  const kept = readBrowserProgress();
  if (!kept || !canSave || !(mayJoin || progress.is_player)) return progress;
  try {
    const carried = await post("/api/progress/carry-over", kept);
    forgetBrowserProgress();
    return carried;
  } catch {
    // The browser still has it, and the next visit tries again.
    return progress;
  }
}

/** @param {string} problem empty once there is none */
function showUnsaved(problem) {
  const notice = document.getElementById("unsaved");
  if (!notice) return;
  setText(notice, `${gettext("Your progress is not saved yet.")} ${problem}`);
  notice.hidden = !problem;
}

function offerOwnTab() {
  const notice = document.getElementById("unsaved");
  const link = make(
    "a",
    { href: location.href, target: "_blank" },
    gettext("Open it in a new tab"),
  );
  notice?.replaceChildren(
    gettext("Progress is not saved while this page is inside another site."),
    " ",
    link,
  );
  notice?.removeAttribute("hidden");
}

/** Keeps trying while the server is out of reach. Gives null if it refuses for good.
 * @param {"daily" | "run" | "missed" | "course"} kind @param {object} body
 * @returns {Promise<Progress | null>}
 */
export function saveProgress(kind, body) {
  if (!canSave) {
    offerOwnTab();
    return Promise.resolve(null);
  }
  const saved = saving.then(async () => {
    for (;;) {
      try {
        const progress = await post(`/api/progress/${kind}`, body);
        showUnsaved("");
        return progress;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        showUnsaved(error.message);
        if (!error.isPassing) return null;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  });
  saving = saved;
  return saved;
}
