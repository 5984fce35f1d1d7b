/** The little of a browser that the table and the transports use. Every test file starts with it. */

import { afterEach, beforeEach } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";

/** What the page has told a screen reader. */
export const spoken = [];
/** Time passes only through `await clock.tickAsync(ms)`. */
export let clock;

const window = new EventTarget();
const storage = new Map();
const announcer = { append: (paragraph) => spoken.push(paragraph.text) };

const globals = {
  isSecureContext: false,
  gettext: (text) => text,
  pgettext: (_, text) => text,
  ngettext: (one, many, count) => (count === 1 ? one : many),
  interpolate: (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
  addEventListener: window.addEventListener.bind(window),
  dispatchEvent: window.dispatchEvent.bind(window),
  matchMedia: () => ({ matches: false }),
  location: new URL("http://sixdots.test/"),
  // A page that has not been touched plays no sound.
  navigator: { userActivation: { hasBeenActive: false } },
  localStorage: { getItem: (key) => storage.get(key), setItem: storage.set.bind(storage) },
  document: Object.assign(new EventTarget(), {
    cookie: "theme=dark; csrftoken=secret",
    documentElement: { dataset: {} },
    querySelectorAll: () => [],
    getElementById: (id) => (id === "announcer" ? announcer : null),
    createElement: () => ({
      append(text) {
        this.text = text;
      },
    }),
  }),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

beforeEach(() => {
  const timers = ["setTimeout", "clearTimeout", "setInterval", "clearInterval"];
  clock = FakeTimers.install({ toFake: [...timers, "Date", "performance"] });
  document.hidden = false;
  spoken.length = 0;
  storage.clear();
});

afterEach(() => clock.uninstall());
