// The game for a newcomer, with the rules in force. The box puts it into words.

import { miniCard } from "../../lib/cards.js";
import { linkItem } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { live, UI } from "../../lib/live-table.js";
import { remote } from "../../lib/requests.js";
import { ruleValue, say } from "../../lib/words.js";

const loaded = remote();
let loadedFor;

// `variant` is the one in play, or the one that set-up is showing.
export function guideSheet({ state, variant }) {
  const wanted = `${variant.name} ${state.game} ${live.online}`;
  if (loadedFor !== wanted) loaded.load(`${UI}/guide?variant=${variant.name}`);
  loadedFor = wanted;
  const guide = loaded.value?.variant === variant.name && loaded.value;
  const entry = ({ card, heading, text }) =>
    h("li", {}, miniCard(card, variant), h("span", {}, h("b", {}, heading), " ", text));
  const rule = ([option]) => [
    h("dt", {}, say(`rule.${option}.name`)),
    h("dd", {}, ruleValue(option, guide.rules[option])),
  ];
  return {
    title: say("guide.title", { text: variant.title }),
    contents: guide && [
      guide.paragraphs.map((text) => h("p", {}, text)),
      h("h3", {}, say("guide.cards")),
      h("ul", { class: "guide" }, guide.cards.map(entry)),
      h("h3", {}, say("menu.rules")),
      h("dl", {}, variant.options.map(rule)),
      linkItem(say("guide.demo"), `/demo?variant=${variant.name}`),
    ],
  };
}
