// Refuses CSS that the browsers named in ./check lack. Style is Biome's job.

// A page loses only polish where one of these is ignored.
const HARMLESS = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.overscroll-behavior",
  "properties.scrollbar-width",
  "properties.text-wrap",
  "selectors.focus-visible", // the browser's own focus ring is left
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // What that plugin does not see.
    "declaration-property-value-disallowed-list": { "/^overflow/": ["clip"] },
    "function-disallowed-list": ["sin", "cos", "tan", "atan2", "sqrt", "pow", "round", "mod", "abs"],
    "max-nesting-depth": 0,
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  },
};
