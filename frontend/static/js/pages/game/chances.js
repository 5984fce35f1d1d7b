/** Tells someone who lost to the AI on six dots whether they could have won. */

import { get } from "../../net/api.js";
import { byId, fill, make } from "../../ui/dom.js";
import { speak } from "./words.js";

/** @import {State, Table} from "./types" */

/** @param {Table} table */
function lostToAi(table) {
  const { result, seats, next } = table.state;
  const isAgainstAi = table.rules.hasExactAnalysis && seats.some(({ kind }) => kind === "ai");
  return isAgainstAi && !next && result?.loser === table.mySeat();
}

/** @param {Schema["GameChances"]} chances @param {State["result"]} result */
export function describeChances({ offered, missed, safe_left }, result) {
  const last = missed.at(-1);
  if (last)
    return make("a", { href: last.url }, fill(gettext("You had a win at line %(line)s."), last));
  if (offered) return "";
  if (safe_left) {
    const text = ngettext(
      "The AI had given you no chance yet, but you still had %(count)s safe line.",
      "The AI had given you no chance yet, but you still had %(count)s safe lines.",
      safe_left,
    );
    return fill(text, { count: safe_left });
  }
  return result?.reason === "closed"
    ? gettext("The AI gave you no chance.")
    : gettext("The AI had given you no chance yet.");
}

/** Fills the card's line for the game that has just ended. @param {Table} table */
export async function showChances(table) {
  const { id, result, moves } = table.state;
  const line = byId("chances");
  line.replaceChildren();
  line.hidden = !lostToAi(table) || !moves.length;
  if (line.hidden) return;
  // The card is whole without it, so a refusal needs no message.
  const chances = await get(`/api/games/${id}/chances?ask_first=true`).catch(() => null);
  if (id !== table.state.id || `${moves}` !== `${table.state.moves}`) return;
  line.replaceChildren(chances ? describeChances(chances, result) : "");
  line.hidden = !line.textContent;
  if (line.textContent && table.wasLive) speak(line.textContent);
}
