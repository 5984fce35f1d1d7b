/** Fetches the first page's daily puzzle only once someone has scrolled to it. */

/** @param {Element} teaser */
export function mountTeaser(teaser) {
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    // If it cannot be had, the card is still a link to the puzzle.
    import("./daily-preview.js").then(({ showPreview }) => showPreview()).catch(() => {});
  });
  watcher.observe(teaser);
}
