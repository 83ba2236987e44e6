// Facts into sentences, as companion/words/wording.py does for the command line.

import { variantInPlay } from "./variants.js";
import { page, view } from "./view.js";

export function say(key, details = {}) {
  const plural = `${key}.${details.count === 1 ? "one" : "many"}`;
  const sentence = (details.seat === 0 && page.words[`${key}-pack`]) || page.words[key];
  return (sentence ?? page.words[plural])
    .replace(/{(\w+)(?:\.(\w+))?}/g, (_, slot, form) => detail(slot, details[slot], form))
    .trimStart(); // a card may have no call to begin with
}

export function tell(facts) {
  return facts.map((fact) => say(`fact.${fact.kind}`, fact)).join(" ");
}

export function isUnnamed({ name, seat }) {
  return name === String(seat);
}

export function nameOf(seat) {
  if (seat === 0) return say("word.pack");
  const { seats } = view.state;
  const player = seats[seat - 1];
  if (!player || isUnnamed(player)) return say("word.seat", { number: seat });
  const shared = seats.some((other) => other !== player && other.name === player.name);
  const [first] = player.name.split(" ");
  // A table calls Annamaria Di Giovannantonio by her first name, unless it is somebody else's too.
  const firstWillDo =
    player.name.length > 16 && seats.filter(({ name }) => name.split(" ")[0] === first).length === 1;
  if (firstWillDo) return first;
  return shared ? `${player.name} (${seat})` : player.name;
}

// Labels of at most `room` characters, no two alike: a first name, with an initial or a seat if need be.
export function shortNames(seats, room) {
  const cut = (text, ending = "") => [...text].slice(0, room - [...ending].length).join("") + ending;
  const attempts = [
    ({ name }) => ([...name].length <= room ? name : cut(name.split(" ")[0])),
    ({ name }) => cut(name.split(" ")[0], name.includes(" ") ? [...name.split(" ").at(-1)][0] : ""),
    ({ name, seat }) => cut(name.split(" ")[0], String(seat)),
  ];
  return attempts.reduce(
    (labels, attempt) =>
      labels.map((label, index) =>
        labels.indexOf(label) === labels.lastIndexOf(label) ? label : attempt(seats[index]),
      ),
    seats.map(() => ""),
  );
}

export function cardName(token, form = "name", variant = variantInPlay()) {
  return variant.cards[token]?.[form] ?? (form === "call" ? "" : token);
}

export function decimal(number, digits = 2) {
  return number.toFixed(digits).replace(".", say("word.point"));
}

export function money(cents, unit = view.state?.unit) {
  if (cents < 0) return `−${money(-cents, unit)}`;
  if (unit === "points") {
    return say("word.points", { count: cents === 100 ? 1 : decimal(cents / 100).replace(/[.,]?0*$/, "") });
  }
  return say("word.money", { euros: Math.floor(cents / 100), cents: String(cents % 100).padStart(2, "0") });
}

export function ruleValue(option, value) {
  return typeof value === "number" ? String(value) : say(`rule.${option}.${value}`);
}

export function heatName(heat) {
  return say("page.heat", heat);
}

function detail(slot, value, form) {
  if (slot === "seat" || slot === "other") return nameOf(value);
  if (slot === "chain") return value.map(nameOf).join(" → ");
  if (slot === "seats") {
    const names = value.map(nameOf);
    const last = names.pop();
    return names.length ? say("word.and", { first: names.join(", "), last }) : last;
  }
  if (slot === "card" || slot === "by") return cardName(value, form);
  return slot === "money" ? money(value) : value;
}
