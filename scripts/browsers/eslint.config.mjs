// Refuses JavaScript that the browsers named in ./check lack. Style is Biome's job.

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// eslint-plugin-compat knows only globals and their members, so these are refused by name.
const NEWER_DOM_METHODS = [
  "checkVisibility",
  "hidePopover",
  "moveBefore",
  "replaceChildren",
  "requestSubmit",
  "showPicker",
  "showPopover",
  "startViewTransition",
  "throwIfAborted",
  "togglePopover",
];

const es2021 = es.configs["flat/restrict-to-es2021"];
// An iterator's new `map` and `filter` cannot be told from an array's.
const iteratorRules = Object.keys(es2021.rules).filter((rule) => rule.includes("iterator-prototype"));

export default [
  compat.configs["flat/recommended"],
  es2021,
  {
    settings: { "es-x": { aggressive: true }, lintAllEsApis: true },
    rules: {
      ...Object.fromEntries(iteratorRules.map((rule) => [rule, ["error", { aggressive: false }]])),
      // These are newer than 2021, but every one of the browsers has them.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-class-static-fields": "off",
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal", message: "Older browsers lack its static methods." },
        ...NEWER_DOM_METHODS.map((property) => ({ property, message: "Older browsers lack it." })),
      ],
    },
  },
];
