/** Small helpers for the page's own elements. */

/** The element with this id, which the template is sure to have. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** What a `json_script` tag holds. @param {string} id @returns {any} */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "");

export const siteName = () =>
  document.querySelector('[property="og:site_name"]')?.getAttribute("content") ?? "";

/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Fills `%(name)s` gaps. @param {string} text @param {Record<string, string | number>} values */
export const fill = (text, values) => interpolate(text, values, true);

/** A state gives all its readers the English stand-in for a deleted name. @param {string} name */
export const shownName = (name) => (name === "Anonymous" ? gettext("Anonymous") : name);

/** With the commas of the page's language. @param {string[]} items */
export const listed = (items) =>
  items.join(fill(gettext("%(earlier)s, %(next)s"), { earlier: "", next: "" }));

/** Leaves equal text alone, so that a screen reader does not read it again.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Tells a screen reader. Sentences queue up rather than cut each other off. @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(make("p", {}, text));
  if (log.childElementCount > 20) log.firstElementChild?.remove();
}
