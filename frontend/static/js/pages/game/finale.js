/** The course's finale on the game page: asking before help, and what a win did for it. */

import { get } from "../../net/api.js";
import { byId, fill, setText } from "../../ui/dom.js";
import { givesUpFinale } from "../../ui/give-up-finale.js";
import { speak } from "./words.js";

/** @import {Table} from "./types" */

/** A game that can count for it, where sides are not swapped. @param {Table} table */
export function isFinale(table) {
  const { mode, variant, level, start_ply } = table.state;
  const isHardest = mode === "practice" && variant === "classic" && level === "hard";
  return table.isOnServer && isHardest && table.mySeat() === 1 && !start_ply;
}

/** Games in which help has nothing left to spoil. @type {Set<string>} */
const notAtStake = new Set();
let isAsking = false;

/** Help, given in a game that can still count only once the player has agreed.
 * @param {Table} table @param {string} name of its button @param {() => unknown} help
 */
export const askingFirst = (table, name, help) => async () => {
  const { id } = table.state;
  if (!isFinale(table) || notAtStake.has(id)) return help();
  if (isAsking) return;
  isAsking = true;
  const finale = await get(`/api/course/finale?game=${id}`).catch(() => ({ at_stake: true }));
  const warning = gettext("With Hint or Undo, this game will not count for the course’s finale.");
  const agrees = !finale.at_stake || (await givesUpFinale(warning, name));
  isAsking = false;
  if (!agrees || id !== table.state.id) return;
  notAtStake.add(id);
  help();
};

/** @param {Schema["Finale"]} finale */
export function describeFinale({ wins, needed, counts }) {
  if (!counts) return gettext("You had help, so this win does not count for the finale.");
  return wins < needed
    ? fill(gettext("The finale: you have won %(wins)s of %(needed)s."), { wins, needed })
    : `★ ${gettext("Unbeatable! The mark is on your profile.")}`;
}

/** @param {Table} table */
export async function showFinale(table) {
  const { id, result } = table.state;
  const line = byId("finale");
  setText(line, "");
  if (!isFinale(table) || result?.loser !== 0) return;
  // The card is whole without it, so a refusal needs no message.
  const finale = await get(`/api/course/finale?game=${id}`).catch(() => null);
  if (!finale || id !== table.state.id) return;
  setText(line, describeFinale(finale));
  if (table.wasLive) speak(describeFinale(finale));
}
