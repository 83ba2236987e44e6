// What the guide says of one card, beside its picture.

import { miniCard } from "../../lib/cards.js";
import { h } from "../../lib/dom.js";

export function cardDescriptions(entries, variant) {
  const entry = ({ card, heading, text }) =>
    h("li", {}, miniCard(card, variant), h("span", {}, h("b", {}, heading), " ", text));
  return h("ul", { class: "guide" }, entries.map(entry));
}
