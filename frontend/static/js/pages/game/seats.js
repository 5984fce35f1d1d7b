/** Each seat above the board, with its clock. */

import { byId, fill, make, setText, shownName } from "../../ui/dom.js";
import { plain, setSentence, verbatim } from "../../ui/sentences.js";
import { openReport } from "../report.js";
import { followRatings } from "./ratings.js";
import { seatDetails, showsOwnName } from "./seat-details.js";
import { swatch } from "./stage.js";
import { readClock } from "./time.js";

/** @import {Table} from "./types" */

const TICK_MS = 100;

/** @param {string} id */
const copyOf = (id) => /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);

/** @param {Table} table @param {Element} item @param {number} seat */
function showSeat(table, item, seat) {
  const [heading, detail, face, flag, wins] = item.children;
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
  const { facts, score, attendance } = seatDetails(table, seat);
  detail.replaceChildren(...facts.map((fact, n) => make("span", {}, n ? ` · ${fact}` : fact)));
  detail.className = `seat-detail ${attendance}`;
  setText(wins, score);
  face.toggleAttribute("hidden", clock_ms === null);
  const canReport = terms.presence && kind === "human" && !isMine;
  flag.toggleAttribute("hidden", !canReport);
  flag.setAttribute("aria-label", plain(fill(gettext("Report %(name)s"), { name })));
  item.className = `seat ${kind}${canReport ? " reportable" : ""}`;
  item.setAttribute("aria-current", `${seat === table.shownTurn()}`);
}

/** @param {Table} table */
export function mountSeats(table) {
  const items = [...byId("seats").children];
  const seats = [...items.keys()];
  const itemOf = (/** @type {number} */ seat) => items[table.placeOf(seat)];

  function showClocks() {
    for (const seat of seats) {
      const [clock, { face, isLow }] = [itemOf(seat).children[2], readClock(table, seat)];
      setText(clock, face);
      clock.classList.toggle("low", isLow);
    }
  }

  function tick() {
    showClocks();
    table.after(TICK_MS, tick);
  }

  for (const item of items) {
    table.listen(item.children[3], "click", () => {
      const seat = seats.findIndex((each) => itemOf(each) === item);
      const subject = { game: table.state.id, seat, name: plain(table.nameOf(seat)) };
      openReport(subject);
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
