/** Puts a chosen file into the form for a register. The file itself is never sent. */

import { byId, setText } from "../../ui/dom.js";

/** Below the server's limit on a request, with room for the names that are sent beside it. */
const MOST_BYTES = 45_000;

const register = /** @type {HTMLTextAreaElement} */ (byId("register"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));

/** @param {Blob} content */
function fits(content) {
  const isTooLarge = content.size > MOST_BYTES;
  const problem = gettext("That is too much for one class. Paste only the columns with the names.");
  setText(byId("problem"), isTooLarge ? problem : "");
  return !isTooLarge;
}

chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (!file || !fits(file)) return;
  const reader = new FileReader();
  reader.addEventListener("load", () => {
    register.value = `${reader.result}`;
    chooser.value = "";
    const { form } = register;
    if (form?.reportValidity()) form.submit();
  });
  reader.readAsText(file);
});

register.form?.addEventListener("submit", (event) => {
  if (!fits(new Blob([register.value]))) event.preventDefault();
});
