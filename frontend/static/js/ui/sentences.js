/** Sentences that hold names, which a page must neither translate nor reorder. */

import { make } from "./dom.js";

const MARKS = /[\u2068\u2069]/g;

/** Marks a name or a dot's letter in a sentence. @param {string} text */
export const verbatim = (text) => `\u2068${text}\u2069`;

/** @param {string} sentence */
export const plain = (sentence) => sentence.replace(MARKS, "");

/** Shows a sentence with each verbatim part in a `bdi`, which a style sheet can also shorten.
 * @param {Element} element @param {string} sentence
 */
export function setSentence(element, sentence) {
  if (element.textContent === plain(sentence)) return;
  const parts = sentence.split(MARKS);
  element.replaceChildren(
    ...parts.map((part, index) => (index % 2 ? make("bdi", { translate: "no" }, part) : part)),
  );
}
