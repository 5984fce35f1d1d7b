/** Each seat above the board, with its clock. */

import { byId, fill, make, setText, shownName } from "../../ui/dom.js";
import { followRatings, ratingOf } from "./ratings.js";
import { swatch } from "./stage.js";
import { verbatim } from "./table.js";
import { clockFace, LOW_TIME_MS, slowClockFace } from "./time.js";
import { describeSafe, plain, setSentence } from "./words.js";

/** @import {Table} from "./types" */

const TICK_MS = 100;

/** @param {string} id */
const copyOf = (id) => /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);

/** A player sees the name that their friend sees, where there is room for it.
 * @param {Table} table
 */
const showsOwnName = ({ state }) => state.terms.presence && state.seats.length === 2;

/** @param {Table} table @param {number} seat */
function details(table, seat) {
  const { state, presence, rules } = table;
  const { kind, bot } = state.seats[seat];
  const rating = ratingOf(table, seat);
  const levels = {
    easy: pgettext("the AI’s level", "easy"),
    medium: pgettext("the AI’s level", "medium"),
    hard: pgettext("the AI’s level", "hard"),
  };
  const wins = state.score[seat];
  // Players who have gone on to the next game are not away.
  const isFollowed = kind === "human" && state.terms.presence && presence && !state.next;
  const isOnline = isFollowed && presence.seats[seat]?.online;
  const isAway = isFollowed && !isOnline;
  const keepsScore = (state.terms.presence && !state.event) || state.terms.one_device;
  const showsScore = keepsScore && state.score.some(Boolean);
  const showsSafe = rules.isLarge && !rules.sharesColours && state.status === "playing";
  // A seat has room for one figure.
  const showsRating = rating && !isAway && !(showsSafe && table.hasMoved(seat));
  // A narrow seat cuts the end off, which a figure survives and a short word does not.
  const parts = [
    seat === table.mySeat() && showsOwnName(table) && gettext("you"),
    isAway && gettext("away"),
    showsScore && !rating && fill(ngettext("%(wins)s win", "%(wins)s wins", wins), { wins }),
    kind === "ai" && !bot && state.level && !showsSafe && levels[state.level],
    showsSafe && !isAway && !showsRating && describeSafe(table, seat),
    showsRating && rating,
  ].filter(Boolean);
  const order = [gettext("1st to move"), gettext("2nd to move"), gettext("3rd to move")][seat];
  return { text: parts.join(" · ") || (isOnline ? gettext("online") : order), isOnline, isAway };
}

/** @param {Table} table @param {Element} item @param {number} seat */
function showSeat(table, item, seat) {
  const [heading, detail, face, flag] = item.children;
  const { terms, seats, challenge } = table.state;
  const { kind, account, bot, clock_ms } = seats[seat];
  const isMine = seat === table.mySeat();
  const isCalledYou = isMine && !showsOwnName(table) && !terms.one_device;
  const invitee = kind === "open" && challenge && verbatim(shownName(challenge.to));
  const name = isCalledYou ? gettext("You") : invitee || table.nameOf(seat);
  const label = make("span", { class: "name" });
  // A third of a phone has room for no more. Its mark, not its name, shows that it is no person.
  setSentence(label, kind === "ai" && seats.length > 2 ? gettext("AI") : name);
  heading.replaceChildren(label);
  if (!table.rules.sharesColours) heading.prepend(swatch(table.penOf(seat)));
  if (bot || (invitee && challenge?.bot))
    heading.append(make("span", { class: "bot-badge" }, gettext("Bot")));
  else if (kind === "ai") heading.append(copyOf("ai-mark"));
  else if (account && !terms.one_device) heading.append(copyOf("badge"));
  const { text, isOnline, isAway } = details(table, seat);
  setText(detail, text);
  detail.className = `seat-detail${isOnline ? " online" : isAway ? " away" : ""}`;
  face.toggleAttribute("hidden", clock_ms === null);
  const canReport = terms.presence && kind === "human" && !isMine;
  flag.toggleAttribute("hidden", !canReport);
  flag.setAttribute("aria-label", plain(fill(gettext("Report %(name)s"), { name })));
  item.className = `seat ${kind}${canReport ? " reportable" : ""}`;
  item.setAttribute("aria-current", `${seat === table.shownTurn()}`);
}

/** @param {Table} table @param {Element} face @param {number} seat */
function showClock(table, face, seat) {
  const left = table.timeLeft(seat);
  setText(face, table.state.clock?.days ? slowClockFace(left) : clockFace(left));
  face.classList.toggle("low", table.isClockRunning(seat) && left < LOW_TIME_MS);
}

/** @param {Table} table */
export function mountSeats(table) {
  const items = [...byId("seats").children];
  const seats = [...items.keys()];
  const itemOf = (/** @type {number} */ seat) => items[table.placeOf(seat)];

  function showClocks() {
    for (const seat of seats) showClock(table, itemOf(seat).children[2], seat);
  }

  function tick() {
    showClocks();
    table.after(TICK_MS, tick);
  }

  for (const item of items) {
    table.listen(item.children[3], "click", async () => {
      const seat = seats.findIndex((each) => itemOf(each) === item);
      const subject = { game: table.state.id, seat, name: plain(table.nameOf(seat)) };
      (await import("../report.js")).openReport(subject);
    });
  }
  followRatings(table);
  table.watch(() => {
    for (const seat of seats) showSeat(table, itemOf(seat), seat);
    showClocks();
    const { number = 0, games = 0 } = table.state.match ?? {};
    const progress = gettext("Game %(number)s of %(games)s");
    if (games) setText(byId("match"), fill(progress, { number, games }));
  });
  if (table.state.clock) tick();
}
