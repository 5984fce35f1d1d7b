/** Forms that a script sends to the API. */

import { explain } from "../net/api.js";
import { byId, setText } from "../ui/dom.js";

/** Handles one submission at a time, however often it is pressed on a slow line, and shows a
 * refusal. A button that the template has disabled until now is enabled.
 * @param {HTMLElement} form @param {() => Promise<unknown>} submit @param {Element | null} [problem]
 */
export function onSubmit(form, submit, problem) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    try {
      await submit();
    } catch (error) {
      const text = explain(error);
      setText(problem ?? byId("problem"), text);
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
  for (const button of form.querySelectorAll("button")) button.disabled = false;
}

/** Lets the server tell a repeat of a request, whose answer was lost, from a wish for another. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
