// The variants that this box plays, each with its cards' names and its house rules.

import { page } from "./page.js";

export function variantNamed(name) {
  return page.variants.find((variant) => variant.name === name);
}

// That of the game on the table, or else of the next.
export function variantOf(state) {
  return variantNamed(state?.variant ?? state?.table.variant) ?? page.variants[0];
}

export function usualRules(name) {
  return Object.fromEntries(variantNamed(name).options.map(([option, [usual]]) => [option, usual]));
}
