/** Makes the visitor a player, under the name they typed, before they take a seat. */

import { post, Refusal } from "../net/api.js";

/** @param {string} sentName the name that the server has already */
export function introducer(sentName) {
  return async (/** @type {string} */ name) => {
    if (!name.trim() || name === sentName) return void (await post("/api/me"));
    const answer = await post("/api/me/name", { name });
    sentName = name;
    if (!answer.held) return;
    const text = gettext(
      "A moderator will check that name first. Press again to play as %(name)s.",
    );
    throw new Refusal({ code: "held", message: interpolate(text, answer, true) });
  };
}
