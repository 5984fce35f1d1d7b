/** The dialog that challenges or blocks the other players of a finished game, or a challenger. */

import { explain, post } from "../../net/api.js";
import { fill, listed, make, setText } from "../../ui/dom.js";
import { makeButton, openDialog } from "../../ui/elements.js";
import { plain, setSentence } from "../../ui/sentences.js";

/** @import {Table} from "./types" */

/** What can be done about each of the others. A guest has no name to challenge.
 * @param {Table} table
 */
export function otherPlayers(table) {
  const { seats, your_seats, terms, event, challenges_you, status } = table.state;
  if (!terms.presence || event) return [];
  return seats
    .map(({ kind, account, bot }, seat) => ({
      seat,
      mayChallenge: (account || bot) && status !== "waiting",
      mayBlock: kind === "human" && (table.isSeated() || challenges_you),
    }))
    .filter(
      ({ seat, mayChallenge, mayBlock }) =>
        !your_seats.includes(seat) && (mayChallenge || mayBlock),
    );
}

/** The form, set up for a game like this one. @param {Table} table @param {number} seat */
function challengeUrl({ state: { seats, variant, rated } }, seat) {
  const query = new URLSearchParams({ opponent: seats[seat].name });
  if (seats.length === 2) query.set("variant", variant);
  if (rated) query.set("rated", "1");
  return `/friend?${query}`;
}

/** @param {Table} table @param {number} seat */
function blockControls(table, seat) {
  const [game, name] = [table.state.id, table.nameOf(seat)];
  const effect = gettext(
    "If you block them, you are never paired, and you get no challenges, offers or phrases from them.",
  );
  const note = make("p", { class: "muted small", role: "status" }, effect);
  const problem = make("p", { class: "problem", role: "alert" });
  const button = make("button", { class: "button danger", type: "button" }, gettext("Block"));
  button.addEventListener("click", async () => {
    setText(problem, "");
    try {
      await post("/api/blocks", { game, seat });
    } catch (error) {
      return setText(problem, explain(error));
    }
    setSentence(note, fill(gettext("You have blocked %(name)s."), { name }));
    const list = make("a", { class: "button", href: "/blocks" }, gettext("Blocked players"));
    button.replaceWith(list);
    list.focus();
  });
  return [button, note, problem];
}

/** @param {Table} table */
export function openPlayers(table) {
  const others = otherPlayers(table);
  const parts = others.flatMap(({ seat, mayChallenge, mayBlock }) => {
    const heading = make("h2");
    setSentence(heading, table.nameOf(seat));
    const href = challengeUrl(table, seat);
    return [
      heading,
      mayChallenge ? make("a", { class: "button", href }, gettext("Challenge")) : [],
      mayBlock ? blockControls(table, seat) : [],
    ].flat();
  });
  const close = makeButton({ class: "button quiet" }, () => dialog.close(), gettext("Close"));
  const names = listed(others.map(({ seat }) => plain(table.nameOf(seat))));
  const content = make("div", { class: "stack" }, ...parts, close);
  const dialog = openDialog({ "aria-label": names }, content);
}
