/** The player's preferences, kept on their device, and the menu that changes them. */

const settings = { guides: true, sound: true, confirm: false, phrases: true };

/** @typedef {keyof typeof settings} Setting */

/** The id of the pupil for whom this page was made, or 0. */
export const pupil = Number(document.documentElement.dataset.pupil ?? 0);
const OF_THE_DEVICE = ["settings", "in-front", "subscriber", "person"];

/** A pupil's keys are their own, so the device's guest finds theirs as they left them.
 * @param {string} key
 */
const storedAs = (key) => (pupil && !OF_THE_DEVICE.includes(key) ? `pupil ${pupil} ${key}` : key);

/** Storage can be blocked or hold anything, and then the fallback serves.
 * @template {object} T @param {string} key @param {T} fallback @returns {T}
 */
export function recall(key, fallback) {
  try {
    return { ...fallback, ...JSON.parse(localStorage.getItem(storedAs(key)) ?? "{}") };
  } catch {
    return fallback;
  }
}

/** @param {string} key @param {object} value */
export function remember(key, value) {
  try {
    localStorage.setItem(storedAs(key), JSON.stringify(value));
  } catch {
    // Without storage the choice still holds for this page.
  }
}

/** @param {Setting} name */
export const isOn = (name) => Boolean(settings[name]);

function showGuides() {
  document.documentElement.dataset.guides = settings.guides ? "on" : "off";
}

/** A cookie, so that the server can send the page already in the right colours.
 * @param {string} theme empty to follow the device
 */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
}

Object.assign(settings, recall("settings", settings));
showGuides();

for (const input of document.querySelectorAll("input")) {
  const name = /** @type {Setting | undefined} */ (input.dataset.setting);
  if (input.name === "theme") input.addEventListener("change", () => setTheme(input.value));
  if (!name) continue;
  input.checked = isOn(name);
  input.addEventListener("change", () => {
    settings[name] = input.checked;
    remember("settings", settings);
    showGuides();
  });
}

// A page may have changed its address since the server drew it.
document.getElementById("languages")?.addEventListener("formdata", (event) => {
  /** @type {FormDataEvent} */ (event).formData.set("next", location.href);
});
