/** A `data-opens` button shows the `.popup` with that id. Safari has no `popover` before 17. */

/** @type {{button: HTMLElement, popup: HTMLElement} | null} */
let open = null;

export function closePopup() {
  if (!open) return;
  const { button, popup } = open;
  open = null;
  if (popup.contains(document.activeElement)) button.focus();
  popup.hidden = true;
  button.setAttribute("aria-expanded", "false");
}

/** @param {Event} event */
function closeIfOutside({ target }) {
  const node = /** @type {Node} */ (target);
  if (!open?.popup.contains(node) && !open?.button.contains(node)) closePopup();
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-opens]");
  if (!(button instanceof HTMLElement)) return;
  const wasOpen = open?.button === button;
  closePopup();
  const popup = document.getElementById(button.dataset.opens ?? "");
  if (wasOpen || !popup) return;
  popup.hidden = false;
  popup.tabIndex = -1;
  popup.focus();
  button.setAttribute("aria-expanded", "true");
  open = { button, popup };
});
document.addEventListener("pointerdown", closeIfOutside, true);
document.addEventListener("focusin", closeIfOutside);
// On the window, so that the page's own keys see that the popup was open and leave Escape alone.
addEventListener("keydown", ({ key }) => key === "Escape" && closePopup());
addEventListener("pagehide", closePopup);
