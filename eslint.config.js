// ESLint only holds the scripts to the browsers in package.json. Biome does the rest.

import compat from "eslint-plugin-compat";

/** The plugin knows no types, so it misses most members. These are too new for those browsers. */
const TOO_NEW_MEMBERS = [
  ...["toSorted", "toReversed", "toSpliced", "groupBy", "fromAsync", "withResolvers"],
  ...["union", "intersection", "difference", "isSubsetOf", "isWellFormed"],
  ...["showPopover", "hidePopover", "togglePopover", "showPicker", "checkVisibility"],
  ...["requestSubmit", "startViewTransition"],
];

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    rules: {
      "no-restricted-properties": [
        "error",
        ...TOO_NEW_MEMBERS.map((property) => ({ property })),
        ...["timeout", "any"].map((property) => ({ object: "AbortSignal", property })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^aria[A-Z]/]",
          message: "Firefox 115 lacks the ARIA properties. Use setAttribute.",
        },
        { selector: "StaticBlock", message: "Safari 15.6 lacks static blocks." },
      ],
    },
  },
];
