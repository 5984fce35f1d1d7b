/** Copying and sharing, which must work over plain HTTP too. */

import { announce, make } from "./dom.js";

/** @param {string} text @returns {Promise<boolean>} whether it was copied */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but may still copy a selection.
    const focused = document.activeElement;
    const field = make("textarea", { class: "unseen", readonly: "" }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/** Makes a button copy, and say so for a moment in its last element.
 * @param {HTMLElement} button @param {() => string} text
 */
export function copyOnClick(button, text) {
  const label = button.lastElementChild ?? button;
  const usual = label.textContent;
  button.addEventListener("click", async () => {
    const outcome = (await copyText(text())) ? gettext("Copied") : gettext("Could not copy");
    label.textContent = outcome;
    announce(outcome);
    setTimeout(() => label.replaceChildren(usual ?? ""), 2000);
  });
}

/** Shows a button that opens the share sheet, where the device has one.
 * @param {HTMLElement} button @param {() => ShareData} data
 */
export function shareOnClick(button, data) {
  button.hidden = !("share" in navigator);
  // Closing the sheet rejects the promise, and is no failure.
  button.addEventListener("click", () => navigator.share(data()).catch(() => {}));
}
