/** The page that takes a pupil's card, typed or scanned. */

import { byId } from "../../ui/dom.js";
import { onSubmit } from "../forms.js";
import { takeSecret } from "../private-form.js";
import { useCard } from "./use-card.js";

const form = byId("card-form");
const [code, stay] = ["code", "stay"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

onSubmit(form, () => useCard({ card: code.value, stay: stay.checked }, `${form.dataset.next}`));
const scanned = takeSecret();
if (scanned) {
  code.value = scanned.replace(/\w{4}/g, "$&-");
  code.setAttribute("aria-describedby", "rest problem");
  byId("rest").hidden = false;
  // The tap that opens a tablet's keyboard would put the caret inside the scanned part.
  const toEnd = () => code.setSelectionRange(code.value.length, code.value.length);
  code.addEventListener("click", toEnd, { once: true });
}
code.focus();
