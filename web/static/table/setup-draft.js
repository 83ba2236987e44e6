// The game being set up on this phone.

import { redraw } from "../lib/store.js";
import { usualRules } from "../lib/variants.js";
import { decimal, isUnnamed } from "../lib/words.js";
import { evening } from "./view.js";

const USUAL_PLAYERS = 4;

export const draft = {};
let edited = false;

export function edit(changes) {
  Object.assign(draft, changes);
  edited = true;
  redraw();
}

export function dropDraft() {
  edited = false;
}

// With its number, if it is the second Marco's.
function labelOf({ seat, name }) {
  const label = evening.value?.labels[seat - 1];
  return label?.startsWith(`${name} #`) ? label : name;
}

// Until somebody types, it follows the last game, in the variant that the table has chosen.
export function keepDraft(state) {
  if (edited) return;
  const last = state.rules ? state : (evening.value?.usual ?? {});
  const { variant } = state.table;
  const names = state.seats
    .filter(({ left }) => !left)
    .map((player) => (isUnnamed(player) ? "" : labelOf(player)));
  Object.assign(draft, {
    names: names.length > 1 ? names : Array(USUAL_PLAYERS).fill(""),
    stake: last.stake ? decimal(last.stake / 100) : "",
    unit: last.unit ?? "euro",
    share: last.share ? String(last.share) : "",
    cause: last.cause ?? "club",
    saveAs: "",
    variant,
    rules: last.variant === variant ? last.rules : usualRules(variant),
  });
}
