/** The features that a script uses. Without types, a member is known only by its name. */

import { parse } from "acorn";
import { simple } from "acorn-walk";
import { data, lacking } from "./support.js";

const { builtins, regular_expressions: patterns, classes } = data.javascript;
const globals = { ...data.api.Window, ...data.api, ...builtins };
const singletons = {
  document: data.api.Document,
  navigator: data.api.Navigator,
  window: globals,
  crypto: data.api.Crypto,
  Intl: builtins.Intl,
};

/** The kinds of object whose members are recognised on any value. */
const KINDS = [
  ...["Array", "String", "Set", "Map", "Promise", "RegExp"].map((name) => builtins[name]),
  ...["Node", "Element", "HTMLElement", "HTMLFormElement", "HTMLInputElement"]
    .concat("HTMLDialogElement", "Event", "Response", "URLSearchParams")
    .map((name) => data.api[name]),
];

/** A name counts only if every kind that has it is too new. */
function member(name) {
  const features = KINDS.filter((kind) => Object.hasOwn(kind, name)).map((kind) => kind[name]);
  return features.every((each) => lacking(each).length) ? features[0] : undefined;
}

/** Calls `found(line, name, feature)` for each use. Syntax after ES2022 throws. */
export function scanJs(source, found) {
  const tree = parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  const at = (node, name, feature) => found(node.loc.start.line, name, feature);
  const declared = new Set();
  const declare = (node) => declared.add((node.local ?? node).name);
  simple(tree, { VariablePattern: declare, ImportSpecifier: declare });
  simple(tree, {
    Identifier: (node) => declared.has(node.name) || at(node, node.name, globals[node.name]),
    StaticBlock: (node) => at(node, "a static block", classes.static.initialization_blocks),
    Literal(node) {
      const looksBehind = /\(\?<[=!]/.test(node.regex?.pattern ?? "");
      if (looksBehind) at(node, "lookbehind", patterns.lookbehind_assertion);
    },
    MemberExpression({ object, property, computed }) {
      if (computed) return;
      const { name } = property;
      const isGlobal = object.type === "Identifier" && !declared.has(object.name);
      const owner = isGlobal && (singletons[object.name] ?? globals[object.name]);
      const feature = owner ? (owner[`${name}_static`] ?? owner[name]) : member(name);
      at(property, `${owner ? object.name : ""}.${name}`, feature);
    },
  });
}
