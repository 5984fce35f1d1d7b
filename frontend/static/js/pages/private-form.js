/** Keeps what was typed in a form from whoever presses Back later. */

// The answer to a refused form becomes a plain page, which Back asks for without what was sent.
// An address that holds a secret is replaced too.
history.replaceState(
  null,
  "",
  document.querySelector("[data-shown-as]")?.getAttribute("data-shown-as"),
);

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
