// A variant's house rules, as fields.

import { select } from "./controls.js";
import { ruleValue, say } from "./words.js";

// `change` gets only the rule that was changed.
export function ruleFields(options, rules, change) {
  return options.map(([option, values]) => {
    const sorted = option === "counters" ? [...values].sort() : values;
    const choices = sorted.map((value) => [value, ruleValue(option, value)]);
    const set = (value) => change({ [option]: value });
    return select(say(`rule.${option}.name`), choices, rules[option] ?? values[0], set);
  });
}
