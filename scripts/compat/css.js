/** The features that a style sheet uses, outside `@supports`. */

import { parse, walk } from "css-tree";
import { data } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** A browser that skips one of these loses only polish. */
const OPTIONAL = new Set([
  ...["text-wrap", "overscroll-behavior", "content-visibility", "resize", "page"],
  ...["forced-colors", "forced-color-adjust"],
]);

const functions = { ...types.color, ...types.gradient, ...types.image, ...types };

function* ofDeclaration({ property, value }, block) {
  if (OPTIONAL.has(property) || property.startsWith("-")) return;
  const feature = properties[property];
  const isPrefixedToo = block?.children.some((each) => each.property === `-webkit-${property}`);
  yield [property, feature, isPrefixedToo ? "-webkit-" : undefined];
  const parts = value.children?.toArray() ?? [];
  for (const { type, name } of parts) {
    if (type === "Identifier" && property !== "cursor") {
      yield [`${property}: ${name}`, feature?.[name], isPrefixedToo ? "-webkit-" : undefined];
    }
  }
  if (property === "text-decoration" && parts.length > 1) {
    yield ["text-decoration with several values", feature.includes_thickness];
  }
  if (property === "content" && parts.some((part) => part.value === "/")) {
    yield ["content with a text alternative", feature.alt_text];
  }
}

function* ofNode(node, { block, rule }) {
  const { type, name } = node;
  if (OPTIONAL.has(name)) return;
  if (type === "Declaration") yield* ofDeclaration(node, block);
  if (type === "Atrule") yield [`@${name}`, atRules[name]];
  if (type === "Feature") yield [`@media (${name})`, atRules.media[name]];
  if (type === "FeatureRange") yield ["a range in a media query", atRules.media.range_syntax];
  if (type === "Function") yield [`${name}()`, functions[name]];
  if (type === "NestingSelector" || (type === "Rule" && rule)) yield ["nesting", selectors.nesting];
  if (type.startsWith("Pseudo")) yield [`:${name}`, selectors[name]];
  if (type === "Dimension") {
    const key = node.unit.startsWith("cq") ? "container_query_length_units" : node.unit;
    yield [`the unit ${node.unit}`, types.length[key]];
  }
}

/** Calls `found(line, name, feature, prefix)` for each use. */
export function scanCss(source, found) {
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const use of ofNode(node, this)) found(node.loc.start.line, ...use);
  });
}
