/** The field for a lesson's code takes a card too, which must get into no address or history. */

import { byId } from "../../ui/dom.js";
import { useCard } from "./use-card.js";

/** Between the lengths of the two. */
const SHORTEST_CARD = 10;

const field = /** @type {HTMLInputElement} */ (byId("code"));

field.form?.addEventListener("submit", (event) => {
  const { length } = field.value.replace(/[^\p{L}\p{N}]/gu, "");
  if (length < SHORTEST_CARD || /\/j\//i.test(field.value)) return;
  event.preventDefault();
  useCard({ card: field.value }, "/join/card/next");
});
