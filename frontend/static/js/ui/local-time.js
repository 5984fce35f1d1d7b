/** Dates and times in the reader's zone, and in the page's language. */

const DAY = /** @type {const} */ ({ day: "numeric", month: "short" });
const TIME = /** @type {const} */ ({ hour: "2-digit", minute: "2-digit" });

/** @satisfies {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  date: { ...DAY, year: "numeric" },
  moment: { ...DAY, year: "numeric", ...TIME },
  day: DAY,
  month: { month: "long", year: "numeric" },
  year: { year: "numeric" },
  time: TIME,
  weekly: { weekday: "long", ...TIME },
};

/** The site's English puts the day before the month, and all its languages use the digits 0 to 9. */
export const dateLocale = () =>
  `${document.documentElement.lang.replace(/^en$/, "en-GB")}-u-nu-latn`;

/** @param {string} moment in ISO 8601 @param {keyof typeof STYLES} style */
export const localTime = (moment, style) =>
  new Date(moment).toLocaleString(dateLocale(), STYLES[style]);

// An element of its own, so that markup which a page fetches later is rewritten too.
customElements.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const style = /** @type {keyof typeof STYLES} */ (this.dataset.style);
      this.textContent = localTime(this.closest("time")?.dateTime ?? "", style);
    }
  },
);
