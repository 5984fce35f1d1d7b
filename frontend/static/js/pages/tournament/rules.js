/** The one rule that the host can still change after the page was drawn. */

/** @param {import("./types").EventState} state */
export function showSeeding({ seeding }) {
  for (const line of document.querySelectorAll("[data-seeding]")) {
    line.toggleAttribute("hidden", line.getAttribute("data-seeding") !== seeding);
  }
}
