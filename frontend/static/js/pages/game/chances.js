/** Tells someone who did not beat the AI whether they could have, on a board that is solved. */

import { get } from "../../net/api.js";
import { byId, fill, make } from "../../ui/dom.js";
import { speak } from "./words.js";

/** @import {State, Table} from "./types" */

/** @param {Table} table */
function failedToBeatAi(table) {
  const { result, seats, next } = table.state;
  const isAgainstAi = table.rules.hasExactAnalysis && seats.some(({ kind }) => kind === "ai");
  return (
    isAgainstAi &&
    !next &&
    table.isSeated() &&
    [table.mySeat(), null].includes(result ? result.loser : -1)
  );
}

/** @param {Schema["GameChances"]} chances @param {State["result"]} result */
export function describeChances({ offered, missed, missed_draw, safe_left }, result) {
  const last = missed.at(-1);
  if (last)
    return make("a", { href: last.url }, fill(gettext("You had a win at line %(line)s."), last));
  if (missed_draw) {
    const text = gettext("You could have kept a draw at line %(line)s.");
    return make("a", { href: missed_draw.url }, fill(text, missed_draw));
  }
  if (offered) return "";
  if (safe_left) {
    const text = ngettext(
      "The AI had given you no chance yet, but you still had %(count)s safe line.",
      "The AI had given you no chance yet, but you still had %(count)s safe lines.",
      safe_left,
    );
    return fill(text, { count: safe_left });
  }
  return ["closed", "full"].includes(result?.reason ?? "")
    ? gettext("The AI gave you no chance.")
    : gettext("The AI had given you no chance yet.");
}

/** Fills the card's line for the game that has just ended. @param {Table} table */
export async function showChances(table) {
  const { id, result, moves } = table.state;
  const line = byId("chances");
  line.replaceChildren();
  line.hidden = !failedToBeatAi(table) || !moves.length || !table.isOnServer;
  if (line.hidden) return;
  // The card is whole without it, so a refusal needs no message.
  const chances = await get(`/api/games/${id}/chances?ask_first=true`).catch(() => null);
  if (id !== table.state.id || `${moves}` !== `${table.state.moves}`) return;
  line.replaceChildren(chances ? describeChances(chances, result) : "");
  line.hidden = !line.textContent;
  if (line.textContent && table.wasLive) speak(line.textContent);
}
