/** The small row at the foot of the result card: Share, further reading and the other players. */

import { copyOnClick, shareOnClick } from "../../ui/copy.js";
import { byId, fill, make, setText, siteName } from "../../ui/dom.js";
import { isDailyToDo } from "../../ui/own-day.js";
import { pupil } from "../../ui/settings.js";
import { openPlayers, otherPlayers } from "./players.js";

/** @import {Table} from "./types" */

/** Without `replay`, the link of a series leads on to its latest game. @param {Table} table */
const linkTo = ({ state }) =>
  `${location.origin}/g/${state.id}${state.terms.presence ? "?replay" : ""}`;

/** @param {Table} table */
function describeForSharing(table) {
  const { streak, result } = table.state;
  const seat = table.mySeat();
  let text = gettext("Look at this game at %(site)s.");
  if (seat !== null && streak) {
    text = ngettext(
      "I won %(streak)s game against the AI at %(site)s. Can you do better?",
      "I won %(streak)s games in a row against the AI at %(site)s. Can you do better?",
      streak,
    );
  } else if (seat !== null && ![seat, null].includes(result?.loser ?? null)) {
    text = gettext("I won this game at %(site)s. Can you see how?");
  }
  return fill(text, { streak: streak ?? 0, site: siteName() });
}

/** @param {Table} table */
export function mountCardLinks(table) {
  const quiet = { class: "button quiet", type: "button" };
  const share = make("button", quiet, gettext("Share"));
  const { id, rule } = table.rules;
  const reading = make(
    "a",
    { class: quiet.class, href: rule ? `/explore/${id}` : "/learn/no-draw" },
    rule ? gettext("Who wins on this board?") : gettext("Why there is no draw"),
  );
  const more = make("button", { ...quiet, "aria-haspopup": "dialog" }, gettext("More"));
  const daily = make("a", { class: quiet.class, href: "/learn/daily" });
  const links = [share, daily, reading, more];
  const row = make("div", { class: "card-links" }, ...links);
  const offersDaily = isDailyToDo();
  byId("result").append(row);

  if ("share" in navigator) {
    shareOnClick(share, () => ({ text: describeForSharing(table), url: linkTo(table) }));
  } else copyOnClick(share, () => linkTo(table));
  table.listen(more, "click", () => openPlayers(table));

  table.watch(() => {
    const { result, event, match, next } = table.state;
    // An event's players should stay with it, and nobody outside can open a pupil's game.
    const leadsOn = result && !event && table.isOnServer;
    share.hidden = !leadsOn || Boolean(pupil);
    reading.hidden = !leadsOn || Boolean(!rule && match?.over && match.winner === null);
    more.hidden = !otherPlayers(table).length;
    daily.hidden = !result || Boolean(event || next) || !offersDaily;
    // Four links fit one row of a phone only so.
    const short = pgettext("in the masthead: one short word", "Daily");
    setText(daily, more.hidden ? gettext("Daily puzzle") : short);
    row.hidden = links.every((link) => link.hidden);
  });
}
