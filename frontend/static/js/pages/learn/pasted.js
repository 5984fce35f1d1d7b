/** Finds the game in what was pasted: a link to the analysis board, a link to a game, or its lines. */

import { get } from "../../net/api.js";
import { Table } from "../game/table.js";
import { gameText, readAddress } from "./notation.js";

/** @import {Wanted} from "./notation.js" */

/** @param {string} text @param {import("../game/types").Rules} rules serve unless the text says otherwise
 * @returns {Promise<Wanted>}
 */
export async function readPasted(text, rules) {
  const search = text.match(/\/learn\/analysis\/?\?(\S*\w)/)?.[1];
  if (search) return readAddress(search);
  const id = text.match(/\/g\/(\w+)/)?.[1];
  if (!id) return { variant: rules.id, text, firstPen: 0 };
  const game = await get(`/api/games/${id}`);
  const table = new Table({ state: game, rules: { ...rules, sharesColours: false } });
  return { variant: game.variant, text: gameText(game.moves), firstPen: table.penOf(0) };
}
