/** On every page of the shell: the line that says so, and the way back once the server answers. */

import { get } from "../../net/api.js";
import { announce, byId, setText } from "../../ui/dom.js";
import { noteLeaving } from "../../ui/person.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { pupil } from "../../ui/settings.js";
import { resendSaves } from "../learn/saves.js";

const LOOK_EVERY_MS = 10_000;
const OFFLINE_PATHS = ["/", "/practice", "/pass-and-play"];

const [bar, words, onward] = ["offline-bar", "offline-words", "go-online"].map(byId);
const doors = [...document.querySelectorAll(".masthead nav a")].map((door) =>
  door.getAttribute("href"),
);
const links = [...document.querySelectorAll("a")].filter(
  (link) => link !== onward && doors.includes(link.getAttribute("href")),
);
const isStandIn = ![...OFFLINE_PATHS, ...doors].includes(location.pathname);
const whileOffline = isStandIn
  ? gettext("That page needs the internet. Play here meanwhile.")
  : (words.textContent ?? "");

/** Nothing reloads by itself: there may be a game on the board. @param {boolean} isOnline */
function show(isOnline) {
  if (isOnline && onward.hidden) {
    announce(gettext("Back online."));
    ignoreTaps(onward);
  }
  onward.hidden = !isOnline;
  bar.classList.toggle("online", isOnline);
  setText(words, isOnline ? gettext("Back online.") : whileOffline);
  // The worker answers these at once, and does not wait for a line that hangs.
  for (const link of links) link.search = isOnline ? "" : "offline";
}

async function look() {
  if (document.hidden) return;
  // A network's login page would answer too, but not in JSON.
  show(Boolean(await get("/api/me").catch(() => null)));
}

const address = new URL(location.href);
address.searchParams.delete("offline");
// However slow the line is, the worker then waits for the server's page.
address.searchParams.set("online", "");
onward.setAttribute("href", address.href);

byId("leave").hidden = !pupil;
byId("leave").addEventListener("click", () => {
  noteLeaving();
  location.reload();
});
const { theme } = document.documentElement.dataset;
for (const input of document.querySelectorAll("input")) {
  if (input.name === "theme") input.checked = input.value === theme;
}

addEventListener("online", look);
document.addEventListener("visibilitychange", look);
setInterval(look, LOOK_EVERY_MS);
show(false);
look();
resendSaves();
