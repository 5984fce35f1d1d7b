/** The lobby: true counts, one press to be paired, games to watch and public arenas. */

import { followTopics } from "../net/live.js";
import { byId, fill, make, pageData, setText } from "../ui/dom.js";
import { nameElement } from "../ui/elements.js";
import { createLiveGames } from "./lobby/live-games.js";
import { createPools } from "./lobby/pools.js";

/** @import {Arena, Lobby, Page} from "./lobby/types" */

/** @type {Page} */
const page = pageData("page");
const pools = createPools(page, () => {
  // A socket stays the player that it opened as, and a newcomer has only just become one.
  live.close();
  live = connect();
});
const games = createLiveGames(page.variants, () => live.follow(topics()));
const topics = () => ["me", "lobby", ...games.topics()];
let arenasShown = "";

/** @param {Arena} arena */
function arenaRow({ code, name, status, variant, members }) {
  const players = fill(ngettext("%(members)s player", "%(members)s players", members), { members });
  const text = make(
    "span",
    { class: "grow" },
    make("strong", {}, nameElement(name)),
    make("span", { class: "muted small" }, `${page.variants[variant].name} · ${players}`),
  );
  const tag =
    status === "open"
      ? make("span", { class: "tag good" }, pgettext("an arena that has not begun", "Open"))
      : make("span", { class: "tag mine" }, gettext("Playing now"));
  return make("li", {}, make("a", { href: `/j/${code}` }, text, tag));
}

/** @param {Lobby} lobby */
function showLobby({ online, playing, seeks, games: ids, arenas }) {
  const counts = [
    fill(ngettext("%(online)s player online", "%(online)s players online", online), { online }),
    fill(ngettext("%(playing)s paired game", "%(playing)s paired games", playing), { playing }),
  ];
  setText(byId("counts"), counts.join(" · "));
  pools.showCounts(seeks);
  games.choose(ids);
  if (arenasShown === JSON.stringify(arenas)) return;
  arenasShown = JSON.stringify(arenas);
  byId("arenas").replaceChildren(...arenas.map(arenaRow));
  byId("arenas").hidden = !arenas.length;
  byId("no-arenas").hidden = arenas.length > 0;
}

function connect() {
  return followTopics(topics(), {
    onState(topic, state) {
      if (topic === "lobby") showLobby(state);
      else if (topic === "me") pools.showOwn(state);
      else games.show(state);
    },
    onOffline(isOffline) {
      setText(byId("problem"), isOffline ? gettext("Connection lost. Trying again…") : "");
    },
  });
}

let live = connect();
showLobby(page.lobby);
