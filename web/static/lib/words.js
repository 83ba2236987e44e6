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

// An amount is a whole number of its currency's smallest unit. This writes it with no sign or code.
export function figure(amount, unit, point = say("word.point")) {
  const places = page.decimals[unit] ?? 2;
  const digits = String(amount).padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}${point}${digits.slice(-places)}` : digits;
}

// A table has one currency, and so can use its sign.
export function tableMoney(amount, unit) {
  if (!page.currencies[unit]) return money(amount, unit);
  const [pattern, point] = page.currencies[unit];
  return pattern.split("{}").join(figure(amount, unit, point));
}

// Any currency but the euro has its code, since "kr" and "$" each stand for several.
export function money(amount, unit) {
  if (amount < 0) return `−${money(-amount, unit)}`;
  if (unit === "points") {
    const count = figure(amount, unit).replace(/[.,]?0*$/, "");
    return say("word.points", { count: count === "1" ? 1 : count });
  }
  if (unit && unit !== "euro") return `${figure(amount, unit)} ${unit}`;
  const [euros, cents] = figure(amount, unit, ".").split(".");
  return say("word.money", { euros, cents });
}

export function ruleValue(option, value) {
  return typeof value === "number" ? String(value) : say(`rule.${option}.${value}`);
}

export function heatName(heat) {
  return say("page.heat", heat);
}
