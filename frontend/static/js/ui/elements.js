/** Elements that several pages make. */

import { make } from "./dom.js";

/** A name, which a browser must neither translate nor reorder. @param {string} name */
export const nameElement = (name) => make("bdi", { translate: "no" }, name);

/** @param {Record<string, string>} attributes @param {() => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function makeButton(attributes, onClick, ...children) {
  const button = make("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", () => onClick());
  return button;
}

/** A modal dialog that leaves the page once it is closed.
 * @param {Record<string, string>} attributes @param {Node} content
 */
export function openDialog(attributes, content) {
  // Two taps can both land while a dialog's module loads.
  const named = Object.entries(attributes).map(([name, text]) => `[${name}="${CSS.escape(text)}"]`);
  for (const twin of document.querySelectorAll(`dialog${named.join("")}`)) {
    if (twin instanceof HTMLDialogElement) twin.close();
  }
  const dialog = document.body.appendChild(make("dialog", attributes, content));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  return dialog;
}
