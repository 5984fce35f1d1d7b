/** A `data-opens` button shows the `.popup` with that id. Safari has no `popover` before 17. */

/** Time for the mouse to cut the corner between a button and its popup. */
const HOVER_LINGERS_MS = 250;

/** @type {{button: HTMLElement, popup: HTMLElement, isPressed: boolean} | null} */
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

/** @param {HTMLElement} button @param {boolean} isPressed or only pointed at */
function show(button, isPressed) {
  const popup = document.getElementById(button.dataset.opens ?? "");
  if (!popup) return;
  popup.hidden = false;
  popup.tabIndex = -1;
  if (isPressed) popup.focus();
  button.setAttribute("aria-expanded", "true");
  open = { button, popup, isPressed };
}

/** A mouse over `area`, which holds a button and its popup, is spared the press.
 * @param {Element} area
 */
function openOnHover(area) {
  const button = /** @type {HTMLElement} */ (area.querySelector("[data-opens]"));
  let timer = 0;
  area.addEventListener("pointerenter", (event) => {
    clearTimeout(timer);
    if (/** @type {PointerEvent} */ (event).pointerType === "mouse" && !open) show(button, false);
  });
  area.addEventListener("pointerleave", () => {
    timer = setTimeout(() => open?.isPressed || closePopup(), HOVER_LINGERS_MS);
  });
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-opens]");
  if (!(button instanceof HTMLElement)) return;
  const wasPressed = open?.button === button && open.isPressed;
  closePopup();
  if (!wasPressed) show(button, true);
});
document.querySelectorAll("[data-opens-on-hover]").forEach(openOnHover);
document.addEventListener("pointerdown", closeIfOutside, true);
document.addEventListener("focusin", closeIfOutside);
// On the window, so that the page's own keys see that the popup was open and leave Escape alone.
addEventListener("keydown", ({ key }) => key === "Escape" && closePopup());
addEventListener("pagehide", closePopup);
