// The names that are half typed in this phone's lobby. They outlast a reload.

import { page } from "../../lib/page.js";
import { store } from "../../lib/store.js";

const kept = (field) => `lobby-${page.table}-${field}`;
const recall = (field) => sessionStorage.getItem(kept(field)) ?? "";

export const typedNames = store({ mine: recall("mine"), others: recall("others"), rules: recall("rules") });

/** @param {"mine" | "others" | "rules"} field */
export function typeName(field, text) {
  typedNames.set({ [field]: text });
  sessionStorage.setItem(kept(field), text);
}
