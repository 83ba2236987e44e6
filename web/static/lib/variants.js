// The variants that this box plays, each with its cards' names and its house rules.

import { page, redraw } from "./page.js";
import { get } from "./requests.js";

export const offeredVariants = () => page.variants.filter(({ offered }) => offered);

export function variantNamed(name) {
  return page.variants.find((variant) => variant.name === name);
}

// The table's page comes with one variant's cards. Any other's are fetched, and are empty meanwhile.
export function withCards(variant) {
  if (!variant.cards) {
    variant.cards = {};
    fetchCards(variant);
  }
  return variant;
}

async function fetchCards(variant) {
  const answer = await get(`/ui/variants/${variant.name}/cards`);
  if (!answer?.ok) return setTimeout(() => fetchCards(variant), 1000);
  variant.cards = answer.data.cards;
  redraw();
}

// That of the game on the table, or else of the next.
/** @param {State} state */
export function variantOf(state) {
  return withCards(variantNamed(state?.variant ?? state?.lobby?.variant) ?? page.variants[0]);
}

export function usualRules(name) {
  return Object.fromEntries(variantNamed(name).options.map(([option, [usual]]) => [option, usual]));
}
