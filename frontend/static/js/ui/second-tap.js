/** Makes a second tap harmless: it presses nothing new, and sends no form again. */

const CONTROLS = "a, button, label, summary";
/** Longer than a double tap, shorter than reading a new button and deciding to press it. */
const DEAF_MS = 450;
/** An answer on a slow line may change the page this long after a tap. */
const WATCH_MS = 3_000;
/** Where a second tap may land, in pixels from the first. */
const AROUND = [0, 16, -16];
/** After this long a form's answer is taken as lost, and it may be sent again. */
const RESEND_MS = 10_000;

/** @type {Set<HTMLElement>} */
const deaf = new Set();
/** The controls around the last tap, with their text. @type {Map<HTMLElement, string | null>} */
let known = new Map();
let tap = { x: 0, y: 0, until: 0 };
let frame = 0;

/** Lets taps pass an element by for a moment. Keys still work. @param {HTMLElement} element */
export function ignoreTaps(element) {
  deaf.add(element);
  element.style.pointerEvents = "none";
  setTimeout(() => {
    deaf.delete(element);
    element.style.pointerEvents = "";
  }, DEAF_MS);
}

function controlsAtTap() {
  const found = AROUND.flatMap((dx) =>
    AROUND.map((dy) => document.elementFromPoint(tap.x + dx, tap.y + dy)?.closest(CONTROLS)),
  );
  return new Map(
    [...found, ...deaf].flatMap((each) =>
      each instanceof HTMLElement && !each.closest(".board") ? [[each, each.textContent]] : [],
    ),
  );
}

function watch() {
  cancelAnimationFrame(frame);
  if (Date.now() > tap.until) return;
  const controls = controlsAtTap();
  for (const [control, text] of controls) {
    if (known.get(control) !== text && !deaf.has(control)) ignoreTaps(control);
  }
  known = controls;
  frame = requestAnimationFrame(watch);
}

addEventListener("pointerdown", watch, true);
addEventListener(
  "pointerup",
  ({ clientX, clientY }) => {
    tap = { x: clientX, y: clientY, until: Date.now() + WATCH_MS };
    known = controlsAtTap();
    watch();
  },
  true,
);
// Whoever scrolls has moved on, and expects other controls to come by.
for (const type of ["pointercancel", "wheel"]) {
  addEventListener(type, () => Object.assign(tap, { until: 0 }), { passive: true });
}

// A tap may open another page, whose controls are all new.
try {
  Object.assign(tap, JSON.parse(sessionStorage.getItem("tap") ?? "{}"));
  addEventListener("pagehide", () => sessionStorage.setItem("tap", JSON.stringify(tap)));
  watch();
} catch {
  // Storage is blocked, so each page guards only its own taps.
}

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  setTimeout(release, RESEND_MS);
  addEventListener("pageshow", release, { once: true });
});
