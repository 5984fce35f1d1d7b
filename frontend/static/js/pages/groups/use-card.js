import { explain, post } from "../../net/api.js";
import { byId, setText } from "../../ui/dom.js";

/** Sits down as a card's holder, and leaves no page with the card on it for Back.
 * @param {{card: string, stay?: boolean}} request @param {string} next
 */
export async function useCard(request, next) {
  try {
    await post("/api/cards", request);
    location.replace(next);
  } catch (error) {
    setText(byId("problem"), explain(error));
  }
}
