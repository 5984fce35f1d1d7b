/** The linters find what has broken old browsers, and leave the rest alone. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint();

async function passing(sources, isRefused) {
  const refusals = await Promise.all(sources.map(isRefused));
  return sources.filter((_, index) => !refusals[index]);
}

test("scripts", async () => {
  const fine = "new AbortController().signal; [].at(-1); new Set().size;";
  const tooNew = [
    "AbortSignal.timeout(1);",
    "menu.hidePopover();",
    "form.ariaBusy = 'true';",
    "lines.toSorted();",
    "requestIdleCallback(go);",
    "/(?<!a)b/.test(text);",
    "/[a--b]/v.test(text);",
  ];
  const isRefused = async (code) =>
    (await eslint.lintText(code, { filePath: "frontend/static/js/sample.js" }))[0].errorCount;
  assert.deepEqual(await passing([fine, ...tooNew], isRefused), [fine]);
});

test("style sheets", async () => {
  const fine = "a { -webkit-user-select: none; height: 100dvh }";
  const tooNew = [
    "a { --dot: max(1px, 8cqw) }",
    "a:has(b) { top: 0 }",
    "a { text-decoration: underline 3px red }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { grid-template-columns: subgrid }",
    "a { user-select: none }",
    "a { & b { top: 0 } }",
    "@media (width > 1px) { a { top: 0 } }",
  ];
  const isRefused = async (code) => (await stylelint.lint({ code })).errored;
  assert.deepEqual(await passing([fine, ...tooNew], isRefused), [fine]);
});

test("no template, which neither linter reads, has a popover or a <search>", () => {
  const folder = "frontend/templates";
  const templates = readdirSync(folder, { recursive: true }).filter((name) => /\.html$/.test(name));
  const isTooNew = (name) => /\spopover|<search/.test(readFileSync(`${folder}/${name}`, "utf8"));
  assert.ok(templates.length);
  assert.deepEqual(templates.filter(isTooNew), []);
});
