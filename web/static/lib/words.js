// Facts into sentences, as companion/words/wording.py does for the command line.

import { isUnnamed, shortened } from "./labels.js";
import { page } from "./page.js";
import { variantOf } from "./variants.js";

// A sentence wraps, so it has room for any usual name.
const fitsASentence = (label) => label.length <= 20;

// A sentence that names no seat, card or amount. For those, take `say` from `wording(state)`.
export function say(key, details = {}, fill = (_slot, value, _form, _details) => value) {
  const plural = `${key}.${details.count === 1 ? "one" : "many"}`;
  const sentence = (details.seat === 0 && page.words[`${key}-pack`]) || page.words[key];
  return (sentence ?? page.words[plural])
    .replace(/{(\w+)(?:\.(\w+))?}/g, (_, slot, form) => fill(slot, details[slot], form, details))
    .trimStart(); // a card may have no call to begin with
}

// The words for one table's state, with its players' names, its cards and its money.
export function wording(state) {
  // The whole name, for a list.
  function nameOf(seat) {
    if (seat === 0) return say("word.pack");
    const player = state.seats[seat - 1];
    return player && !isUnnamed(player) ? player.name : say("word.seat", { number: seat });
  }

  // For a sentence, a headline or a button.
  function labelOf(seat) {
    const player = state.seats[seat - 1];
    return player && !isUnnamed(player) ? shortened(player, state.seats, fitsASentence) : nameOf(seat);
  }

  // With no stake there is no money, but the pool and a return are still worth so many stakes.
  function amount(cents, stakes) {
    return cents === 0 && stakes ? say("word.stakes", { count: stakes }) : tableMoney(cents, state.unit);
  }

  function fill(slot, value, form, { stakes }) {
    if (slot === "seat" || slot === "other") return labelOf(value);
    if (slot === "chain") return value.map(labelOf).join(" → ");
    if (slot === "seats") return listed(value.map(labelOf));
    if (slot === "card" || slot === "by") return cardName(variantOf(state), value, form);
    return slot === "money" ? amount(value, stakes) : value;
  }

  return {
    nameOf,
    labelOf,
    amount,
    say: (key, details) => say(key, details, fill),
    tell: (facts) => facts.map((fact) => say(`fact.${fact.kind}`, fact, fill)).join(" "),
  };
}

function listed(names) {
  const [first, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
  return first ? say("word.and", { first, last }) : last;
}

export function cardName(variant, token, form = "name") {
  return variant.cards[token]?.[form] ?? (form === "call" ? "" : token);
}

export function decimal(number, digits = 2) {
  return number.toFixed(digits).replace(".", say("word.point"));
}

// A table has one currency, and so can use its sign.
export function tableMoney(cents, unit) {
  if (!page.currencies[unit]) return money(cents, unit);
  const [pattern, point] = page.currencies[unit];
  return pattern.split("{}").join((cents / 100).toFixed(2).replace(".", point));
}

// Any currency but the euro has its code, since "kr" and "$" each stand for several.
export function money(cents, unit) {
  if (cents < 0) return `−${money(-cents, unit)}`;
  if (unit === "points") {
    return say("word.points", { count: cents === 100 ? 1 : decimal(cents / 100).replace(/[.,]?0*$/, "") });
  }
  if (unit && unit !== "euro") return `${decimal(cents / 100)} ${unit}`;
  return say("word.money", { euros: Math.floor(cents / 100), cents: String(cents % 100).padStart(2, "0") });
}

export function ruleValue(option, value) {
  return typeof value === "number" ? String(value) : say(`rule.${option}.${value}`);
}

export function heatName(heat) {
  return say("page.heat", heat);
}
