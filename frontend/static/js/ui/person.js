/** Who uses this browser. For the shell, pages note how long that holds without the server. */

import { pupil, recall, remember } from "./settings.js";

/** As on the server, an idle hour ends a sitting. */
const SITTING_MS = 3_600_000;

const { dataset } = document.documentElement;
/** The account that this page is for, or 0. */
export const account = Number(dataset.account ?? 0);
export const hasCard = "card" in dataset;
/** Whether the service worker has shown this page in place of the server's. */
export const isShell = "shell" in dataset;

/** For `recall` and `remember`: what is kept under it goes once the account has logged out.
 * @param {string} key
 */
export const ownKey = (key) => (account ? `account ${account} ${key}` : key);

/** `since` is when the browser came to them, and `until` is when their sitting lapses, or 0. */
export const notedPerson = () =>
  recall("person", { player: 0, account: 0, pupil: 0, since: 0, until: 0, hasLeft: false });

const isThisPerson = (/** @type {{account: number, pupil: number}} */ noted) =>
  noted.account === account && noted.pupil === pupil;

/** Leaving needs the server, so the next page that comes from it finishes the job. */
export const noteLeaving = () => remember("person", { ...notedPerson(), hasLeft: true });

export function notePerson() {
  // An error page does not know who is there.
  if (isShell || !("account" in dataset)) return;
  const before = notedPerson();
  const player = Number(document.getElementById("shown-for")?.dataset.player ?? 0);
  const stays = document.querySelector("#own-device:checked");
  const lapses = document.querySelector("#shown-for[data-sitting]") && !stays;
  const since = before.player === player ? before.since : Date.now();
  const until = lapses ? Date.now() + SITTING_MS : 0;
  remember("person", { player, account, pupil, since, until });
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("account ") && !key.startsWith(`account ${account} `)) {
      localStorage.removeItem(key);
    }
  }
  const leave = document.querySelector("button.sitter");
  if (leave instanceof HTMLElement && before.hasLeft && isThisPerson(before)) return leave.click();
  // The request may never arrive.
  addEventListener("submit", ({ target }) => {
    if (/\/(leave|logout)$/.test(/** @type {HTMLFormElement} */ (target).action)) noteLeaving();
  });
}

export function extendSittingWithUse() {
  const extend = () => {
    const noted = notedPerson();
    if (!isThisPerson(noted) || noted.until < Date.now()) return;
    remember("person", { ...noted, until: Date.now() + SITTING_MS });
  };
  for (const input of ["pointerdown", "keydown"]) addEventListener(input, extend, true);
}
