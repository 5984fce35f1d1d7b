/** The words beside a teaching page's board. */

import { explain, Refusal } from "../../net/api.js";
import { byId, make } from "../../ui/dom.js";

/** Keeps a browser's translator off the names of lines and dots. @param {string} text */
const withNamesKept = (text) =>
  text
    .split(/(\b[A-R](?:\u2060?–\u2060?[A-R])+\b|\b[B-F]\b)/)
    .map((part, index) => (index % 2 ? make("span", { translate: "no" }, part) : part));

/**
 * Sets the caption.
 * @param {string} title @param {string} text
 * @param {{tone?: Schema["Note"]["tone"], tag?: HTMLElement, game?: string,
 *   link?: {title: string, url: string} | null}} extras
 *   `game` is the address of an unfinished game that keeps the solver quiet
 */
export function tell(title, text, { tone, tag, game, link } = {}) {
  const words = make("span", {}, ...withNamesKept(title));
  const heading = make("p", { class: `caption-title ${tone ?? ""}` }, words);
  const body = make("p", {}, ...withNamesKept(text));
  if (tag) heading.append(" ", tag);
  if (game) body.append(" ", make("a", { href: game }, gettext("Go to that game")));
  if (link) body.append(" ", make("a", { href: link.url }, link.title));
  const caption = byId("caption");
  const isNew = caption.textContent !== `${heading.textContent}${body.textContent}`;
  if (isNew) caption.replaceChildren(heading, body);
}

/** @param {unknown} error */
export function tellRefusal(error) {
  const message = explain(error);
  const game = error instanceof Refusal ? error.url : undefined;
  if (game) tell(gettext("Fair play"), message, { game });
  else tell(gettext("That did not work"), message, { tone: "bad" });
}
