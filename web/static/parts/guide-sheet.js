// The game for a newcomer, with the rules in force. The box puts it into words.

import { linkItem } from "../controls.js";
import { h } from "../dom.js";
import { miniCard } from "../faces.js";
import { UI } from "../link.js";
import { load } from "../requests.js";
import { isSettingUp } from "../role.js";
import { variantInPlay, variantNamed } from "../variants.js";
import { view } from "../view.js";
import { ruleValue, say } from "../words.js";
import { draft } from "./setup-draft.js";

let loadedFor;

export function guideSheet(state) {
  const variant = (isSettingUp(state) && variantNamed(draft.variant)) || variantInPlay();
  const wanted = `${variant.name} ${state.game} ${view.online}`;
  if (loadedFor !== wanted) load("guide", `${UI}/guide?variant=${variant.name}`);
  loadedFor = wanted;
  const guide = view.guide?.variant === variant.name && view.guide;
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
