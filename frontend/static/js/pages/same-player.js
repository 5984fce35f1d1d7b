/** Takes a player's page off the screen once the device has passed to someone else. */

import { explain, get, post } from "../net/api.js";
import { pupil } from "../ui/settings.js";

const CHECK_EVERY_MS = 30_000;
const REPORT_USE_EVERY_MS = 300_000;

const shownFor = document.getElementById("shown-for")?.dataset ?? {};

/** @param {string} [place] */
function reloadUnseen(place) {
  document.body.style.display = "none";
  if (place) location.replace(place);
  else location.reload();
}

async function leaveIfPlayerChanged() {
  // Offline there is no telling, and a reload would only lose the page.
  const me = await get("/api/me").catch(() => null);
  // Most of a pupil's pages would be refused to the next person.
  if (me && me.id !== Number(shownFor.player)) reloadUnseen(pupil ? "/join?left" : "");
}

const checkIfInFront = () => document.hidden || leaveIfPlayerChanged();

/** The server sees no use in reading, or in a move on a socket. */
function reportUse() {
  let reportedAt = Date.now();
  const report = () => {
    if (Date.now() - reportedAt < REPORT_USE_EVERY_MS) return;
    reportedAt = Date.now();
    post("/api/sitting").catch(() => {});
  };
  for (const input of ["pointerdown", "keydown"]) addEventListener(input, report, true);
}

/** @param {HTMLInputElement} box */
function offerToStay(box) {
  const help = /** @type {HTMLElement} */ (document.getElementById("own-device-help"));
  const usual = help.textContent;
  box.addEventListener("change", async () => {
    const stay = box.checked;
    try {
      await post("/api/sitting", { stay });
      help.textContent = usual;
    } catch (error) {
      box.checked = !stay;
      help.textContent = explain(error);
    }
  });
}

// Some browsers keep a page for Back although it says `no-store`.
addEventListener("pageshow", (event) => event.persisted && reloadUnseen());
// Another tab may have logged out, or a pupil may have sat down or left in a window beside this.
document.addEventListener("visibilitychange", checkIfInFront);
addEventListener("storage", ({ key }) => key?.endsWith(" here") && leaveIfPlayerChanged());

// Leaving closes the page's sockets, and the page must not answer that by going elsewhere.
document.querySelector("button.sitter")?.addEventListener("click", () => {
  document.body.dataset.handedOn = "yes";
});

if ("sitting" in shownFor) {
  setInterval(checkIfInFront, CHECK_EVERY_MS);
  reportUse();
}
const stay = document.getElementById("own-device");
if (stay instanceof HTMLInputElement) offerToStay(stay);
