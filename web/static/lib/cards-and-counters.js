// How cards and counters are drawn.

import { classes, h } from "./dom.js";
import { variantOf } from "./variants.js";
import { cardName, say, wording } from "./words.js";

export function face(token, variant) {
  const card = variant.cards[token] ?? {};
  const inFigures = String(card.number) !== token && card.number;
  if (!card.picture) return [h("b", { class: "numeral" }, token), h("small", {}, inFigures)];
  const rank = card.rank && h("b", { class: "rank" }, card.rank);
  const name = cardName(variant, token);
  return [picture(variant.pack, card.picture), rank, h("small", { class: name.length > 8 && "long" }, name)];
}

export function miniCard(token, variant) {
  const card = variant.cards[token] ?? {};
  const title = cardName(variant, token);
  return h("span", { class: "mini-card", title }, card.picture ? picture(variant.pack, card.picture) : token);
}

// All the cards of the pack. An exhausted one names its holders, and the table explains a tap on it.
export function cardGrid(state, { exhausted = {}, current, onPick }) {
  const { nameOf } = wording(state);
  return h(
    "div",
    { class: "card-grid whole-pack", style: { "--across": Math.max(5, Math.ceil(state.cards.length / 3)) } },
    state.cards.map((token) => {
      const holders = token !== current && exhausted[token];
      return h(
        "button",
        {
          type: "button",
          class: classes("card", holders && "exhausted"),
          "data-card": token,
          "aria-pressed": String(token === current),
          onclick: () => onPick(token),
        },
        face(token, variantOf(state)),
        holders &&
          h(
            "span",
            { class: "holders" },
            holders.map((seat) => h("span", {}, nameOf(seat))),
          ),
      );
    }),
  );
}

function picture(pack, name) {
  const href = new URL(`../packs/${pack}.svg#${name}`, import.meta.url).href;
  return h("svg", { key: href, viewBox: "0 0 64 64", "aria-hidden": "true" }, h("use", { href }));
}

// What the guide says of each card, beside its picture.
export function cardDescriptions(entries, variant) {
  const entry = ({ card, heading, text }) =>
    h("li", {}, miniCard(card, variant), h("span", {}, h("b", {}, heading), " ", text));
  return h("ul", { class: "guide" }, entries.map(entry));
}

function standing({ counters, left, through, offered }) {
  if (counters) return say("page.counters", { count: counters });
  if (offered) return say("page.may-return");
  return say(through ? "page.through" : left ? "page.left" : "page.out");
}

// A player's counters, or why they have none.
export function pips(player) {
  const count = player.counters;
  if (count === 0) return h("span", { class: "pips" }, standing(player));
  const dots = count > 4 ? [h("i"), count] : Array.from({ length: count }, () => h("i"));
  return h("span", { class: "pips", role: "img", "aria-label": say("page.counters", { count }) }, dots);
}
