// Stylelint only holds the style sheets to the browsers in package.json. Biome does the rest.

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        // Without the first two a page loses only polish. Only Safari on a Mac lacks the third.
        ignore: ["css-paged-media", "css-resize", "css-touch-action"],
      },
    ],
    // Too new, or prefixed in Safari, and unknown to the plugin.
    "function-disallowed-list": ["color-mix", "light-dark"],
    "property-disallowed-list": ["user-select", "backdrop-filter"],
    "declaration-property-value-disallowed-list": { "text-decoration": [/\s/] },
  },
};
