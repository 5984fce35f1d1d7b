/** Finds the game in what was pasted: a link to the analysis board, a link to a game, or its lines. */

import { get, Refusal } from "../../net/api.js";
import { Table } from "../game/table.js";
import { gameText } from "./study.js";

/** @typedef {{variant: string, text: string, firstPen: number, ply?: number}} Wanted */
/** @typedef {Record<string, import("../game/types").Rules>} Variants */

/** @param {string} search the query of an address that holds a game @returns {Wanted} */
export function readAddress(search) {
  const query = new URLSearchParams(search);
  return {
    variant: query.get("variant") || "classic",
    text: query.get("moves") ?? "",
    firstPen: Number(query.get("first") === "blue"),
    ply: /^\d+$/.test(query.get("ply") ?? "") ? Number(query.get("ply")) : undefined,
  };
}

/** @param {string} text @param {string} variant serves unless the text says otherwise
 * @param {Variants} variants @returns {Promise<Wanted>}
 */
export async function readPasted(text, variant, variants) {
  const search = text.match(/\/learn\/analysis\/?\?(\S*\w)/)?.[1];
  if (search) return readAddress(search);
  const id = text.match(/\/g\/(\w+)/)?.[1];
  if (!id) return { variant, text, firstPen: 0 };
  const game = await get(`/api/games/${id}`);
  if (!variants[game.variant]) {
    const message = gettext("That game has more than six dots, which is too many to analyse.");
    throw new Refusal({ code: "bad_request", message });
  }
  const firstPen = new Table({ state: game, rules: variants[game.variant] }).penOf(0);
  return { variant: game.variant, text: gameText(game.moves), firstPen };
}
