/** The elements and attributes that a template uses. */

import { data } from "./support.js";

const { elements, global_attributes: anywhere } = data.html;

/** Hints, which a browser may ignore. */
const OPTIONAL = new Set(["autocapitalize", "autocorrect", "autofocus", "title", "loading"]);

/** Calls `found(line, name, feature)` for each use. */
export function scanHtml(source, found) {
  for (const { 1: tag, 2: rest, index } of source.matchAll(/<([a-z]\w*)([^>]*)>/g)) {
    const line = source.slice(0, index).split("\n").length;
    found(line, `<${tag}>`, elements[tag]);
    for (const name of rest.replace(/\{[{%].*?[%}]\}|"[^"]*"/g, " ").match(/[a-z-]+/g) ?? []) {
      if (!OPTIONAL.has(name)) found(line, name, elements[tag]?.[name] ?? anywhere[name]);
    }
  }
}
