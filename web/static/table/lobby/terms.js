// What this phone has typed and chosen in the lobby. It outlasts a reload, until the next game starts.

import { live } from "../../lib/live-table.js";
import { page } from "../../lib/page.js";
import { store } from "../../lib/store.js";
import { usualRules } from "../../lib/variants.js";
import { decimal } from "../../lib/words.js";
import { evening } from "../evening.js";

const KEY = `lobby-${page.table}`;

// `changes` are made to the terms of the game with the id `after`.
const typed = store({ after: null, changes: {}, ...JSON.parse(sessionStorage.getItem(KEY)) });

// Whatever nobody has changed follows the last game, in the variant that the table has chosen.
export function termsOf(state) {
  const last = state.rules ? state : (evening.value?.usual ?? {});
  const { variant } = state.table;
  return {
    stake: last.stake ? decimal(last.stake / 100) : "",
    unit: last.unit ?? "euro",
    share: last.share ? String(last.share) : "",
    cause: last.cause ?? "club",
    variant,
    rules: last.variant === variant ? last.rules : usualRules(variant),
    saveAs: "",
    myName: "",
    otherNames: "",
    ...(typed.after === state.game && typed.changes),
  };
}

export function editTerms(changes) {
  const after = live.state.game;
  typed.set({ after, changes: { ...(typed.after === after && typed.changes), ...changes } });
  sessionStorage.setItem(KEY, JSON.stringify({ after, changes: typed.changes }));
}

export function forgetTerms() {
  typed.set({ changes: {} });
  sessionStorage.removeItem(KEY);
}
