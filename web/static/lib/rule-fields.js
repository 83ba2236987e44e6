// Choosing a variant, and its house rules.

import { hint, select } from "./controls.js";
import { classes, h } from "./dom.js";
import { page } from "./page.js";
import { variantNamed } from "./variants.js";
import { ruleValue, say } from "./words.js";

export function variantButtons(chosen, choose) {
  const button = ({ name, title }) =>
    h(
      "button",
      {
        type: "button",
        class: classes("chip", name === chosen && "done"),
        "aria-pressed": String(name === chosen),
        onclick: () => name === chosen || choose(name),
      },
      title,
    );
  return [
    h(
      "div",
      { class: "variants", role: "group", "aria-label": say("setup.variant") },
      page.variants.map(button),
    ),
    hint(variantNamed(chosen).about),
  ];
}

export function ruleFields(options, rules, setRules) {
  return options.map(([option, values]) => {
    const sorted = option === "counters" ? [...values].sort() : values;
    const choices = sorted.map((value) => [value, ruleValue(option, value)]);
    const set = (value) => setRules({ ...rules, [option]: value });
    return select(say(`rule.${option}.name`), choices, rules[option] ?? values[0], set);
  });
}
