/** Keeps what was typed in a form from whoever presses Back later. */

// The answer to a refused form becomes a plain page, which Back asks for without what was sent.
history.replaceState(null, "");

/** What `secret-link.js` left for this page. It is given only once. */
export function takeSecret() {
  const secret = sessionStorage.getItem(location.pathname) ?? "";
  sessionStorage.removeItem(location.pathname);
  return secret;
}

function forget() {
  for (const form of document.querySelectorAll("main form")) {
    if (form instanceof HTMLFormElement) form.reset();
  }
}

addEventListener("pagehide", forget);
addEventListener("pageshow", (event) => {
  const [arrival] = performance.getEntriesByType("navigation");
  if (event.persisted) {
    document.body.style.display = "none";
    location.reload();
  } else if (/** @type {PerformanceNavigationTiming?} */ (arrival)?.type === "back_forward") {
    // Browsers fill the fields in again even on a page that they have not kept.
    forget();
  }
});
