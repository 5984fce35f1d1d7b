/** Sends progress to the server. The browser keeps each save until the server has stored it. */

import { post, Refusal } from "../../net/api.js";
import { make, setText } from "../../ui/dom.js";
import { account, hasCard, isShell } from "../../ui/person.js";
import { pupil, recall, remember } from "../../ui/settings.js";
import { keepProgress } from "./kept-progress.js";

/** @typedef {"daily" | "run" | "missed" | "course"} Kind */
/** @typedef {{kind: Kind, body: Record<string, any>}} Save */

const RETRY_MS = 3_000;
const MOST_KEPT = 2_000;
/** How long a pupil with a card has to come back for saves that were never sent. */
const WAITS_MS = 30 * 86_400_000;
/** These may succeed from another page, or once the same person is back. */
const WORTH_KEEPING = ["csrf", "not_allowed"];

/** A browser keeps the site's cookies from a frame in another site. */
export const canSave = self === top || document.cookie.includes("csrftoken=");

/** Saves go one at a time, in order. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Each ends a wait for the queue, which may never empty. @type {(() => void)[]} */
const onFailure = [];
/** @type {Promise<unknown[]> | undefined} */
let resent;

/** Everyone's, since people share browsers. @returns {Save[]} */
function keptSaves() {
  const { saves } = recall("unsaved", { saves: [] });
  return Array.isArray(saves) ? saves : [];
}

/** @param {Save[]} saves */
const keep = (saves) =>
  remember("unsaved", { saves, waitsUntil: hasCard && saves.length ? Date.now() + WAITS_MS : 0 });

/** @param {Save} save */
const keptExcept = (save) =>
  keptSaves().filter((each) => JSON.stringify(each) !== JSON.stringify(save));

/** What this reader did on an earlier page that the server does not have yet. */
export const unsentSaves = () => keptSaves().filter((save) => save?.body?.account === account);

/** A mark on the board, since the sentence may be below the screen. @param {(Node | string)[]} why */
function showUnsaved(...why) {
  const notice = document.getElementById("unsaved");
  if (!notice) return;
  const wanted = make("p", {}, ...why);
  if (notice.textContent !== wanted.textContent) notice.replaceChildren(...wanted.childNodes);
  notice.hidden = !why.length;
  const mark = document.getElementById("unsaved-mark");
  if (mark) setText(mark, why.length ? gettext("Not saved yet") : "");
}

/** Keeps trying while the server is out of reach. Gives null if it refuses.
 * @param {Save} save @returns {Promise<Schema["Progress"] | null>}
 */
async function deliver(save) {
  const forget = () => keep(keptExcept(save));
  for (;;) {
    try {
      const progress = await post(`/api/progress/${save.kind}`, save.body);
      keepProgress(progress);
      forget();
      showUnsaved();
      return progress;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      for (const stopWaiting of onFailure.splice(0)) stopWaiting();
      if (!error.isPassing) {
        if (!WORTH_KEEPING.includes(error.code)) forget();
        showUnsaved(gettext("Your progress is not saved yet."), " ", error.message);
        return null;
      }
      // The shell says so already.
      if (!isShell)
        showUnsaved(gettext("Your progress is kept here until the server can be reached."));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {Save} save */
function enqueue(save) {
  const delivered = queue.then(() => deliver(save));
  queue = delivered;
  return delivered;
}

/** @param {Kind} kind @param {object} body */
export async function saveProgress(kind, body) {
  if (!canSave) {
    const tab = { href: location.href, target: "_blank" };
    showUnsaved(
      gettext("Progress is not saved while this page is inside another site."),
      " ",
      make("a", tab, gettext("Open it in a new tab")),
    );
    return null;
  }
  const save = { kind, body: { ...body, account, pupil } };
  keep([...keptExcept(save), save].slice(-MOST_KEPT));
  return enqueue(save);
}

/** Sends what earlier pages could not. Each page that saves calls it as it opens. */
export function resendSaves() {
  resent ??= Promise.all(canSave ? unsentSaves().map(enqueue) : []);
  return resent;
}

/** Waits until every save so far is stored, or one has failed. */
export const savesSettled = () =>
  new Promise((resolve) => {
    onFailure.push(() => resolve(null));
    queue.then(resolve);
  });
