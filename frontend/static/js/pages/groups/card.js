/** The page that takes a pupil's card, typed or scanned. */

import { byId, onSubmit } from "../../ui/dom.js";
import { useCard } from "./use-card.js";

const form = byId("card-form");
const [code, stay] = ["code", "stay"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

/** A QR code gives the card after the #, where Back must not find it for the next pupil. */
function takeScanned() {
  if (!location.hash) return code.focus();
  code.value = location.hash.slice(1).replace(/\w{4}(?=\w)/g, "$&-");
  history.replaceState(null, "", location.pathname + location.search);
  byId("enter").focus();
}

onSubmit(form, () => useCard({ card: code.value, stay: stay.checked }, `${form.dataset.next}`));
byId("enter").removeAttribute("disabled");
addEventListener("hashchange", takeScanned);
takeScanned();
