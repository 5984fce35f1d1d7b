/** Hides the moderators' notice. With a cookie, the server leaves it out of later pages. */

import { byId } from "../ui/dom.js";

const notice = byId("site-notice");

notice.querySelector("button")?.addEventListener("click", () => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `notice=${notice.dataset.number}; path=/; max-age=2592000; samesite=lax`;
  (notice.nextElementSibling ? notice : notice.parentElement)?.remove();
  /** @type {HTMLElement} */ (document.querySelector(".brand")).focus({ preventScroll: true });
});
