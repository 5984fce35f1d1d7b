/** Which of the oldest supported browsers lack a feature, by MDN's compatibility data. */

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 15.6, safari_ios: 15.6, firefox: 115, chrome: 109 };

const version = (text) => Number.parseFloat(`${text}`.replace("≤", ""));

/** `feature` is a node of the data. One that the data does not know is lacked by nobody. */
export function lacking(feature, prefix = undefined) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const works = (statement, oldest) =>
    !statement.flags &&
    !statement.alternative_name &&
    (!statement.prefix || statement.prefix === prefix) &&
    version(statement.version_added) <= oldest &&
    !(version(statement.version_removed) <= oldest);
  return Object.entries(OLDEST)
    .filter(([browser, oldest]) => ![support[browser]].flat().some((each) => works(each, oldest)))
    .map(([browser, oldest]) => `${data.browsers[browser].name} ${oldest}`);
}
