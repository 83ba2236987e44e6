// A player's counters, or why they have none.

import { h } from "./dom.js";
import { say } from "./words.js";

function standing({ counters, left, through, offered }) {
  if (counters) return say("page.counters", { count: counters });
  if (offered) return say("page.may-return");
  return say(through ? "page.through" : left ? "page.left" : "page.out");
}

export function pips(player) {
  const count = player.counters;
  if (count === 0) return h("span", { class: "pips" }, standing(player));
  const dots = count > 4 ? [h("i"), count] : Array.from({ length: count }, () => h("i"));
  return h("span", { class: "pips", role: "img", "aria-label": say("page.counters", { count }) }, dots);
}
