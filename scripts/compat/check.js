/** Fails if a script, style sheet or template under a folder needs too new a browser.
 *
 * A comment with `compat: REASON` excuses its own line and the next.
 */

import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { scanCss } from "./css.js";
import { scanHtml } from "./html.js";
import { scanJs } from "./js.js";
import { lacking } from "./support.js";

const SCANNERS = { ".css": scanCss, ".html": scanHtml, ".js": scanJs };
const folder = process.argv[2] ?? "frontend";

for (const name of readdirSync(folder, { recursive: true }).sort()) {
  const [path, scan] = [join(folder, name), SCANNERS[extname(name)]];
  if (!scan) continue;
  const source = readFileSync(path, "utf8");
  const lines = ["", ...source.split("\n")];
  const fail = (line, message) => {
    console.log(`${path}:${line}: ${message}`);
    process.exitCode = 1;
  };
  try {
    scan(source, (line, use, feature, prefix) => {
      const browsers = lacking(feature, prefix);
      if (!browsers.length || /compat: \w/.test(lines[line - 1] + lines[line])) return;
      fail(line, `${use} is missing from ${browsers.join(", ")}`);
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    fail(error.loc?.line ?? 1, `not ES2022: ${error.message}`);
  }
}
