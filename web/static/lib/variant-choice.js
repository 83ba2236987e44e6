// Choosing what to play: the games of one pack, with the other packs folded away, and the house rules.

import { fold, hint, select } from "./controls.js";
import { classes, h } from "./dom.js";
import { variantNamed } from "./variants.js";
import { ruleValue, say } from "./words.js";

function choice(pressed, onclick, kind, ...label) {
  const props = {
    type: "button",
    class: classes("chip", kind, pressed && "done"),
    "aria-pressed": String(pressed),
  };
  return h("button", { ...props, onclick: () => pressed || onclick() }, label);
}

function cover(pack) {
  const href = new URL(`../packs/covers.svg#${pack}`, import.meta.url).href;
  return h("svg", { viewBox: "0 0 96 64", "aria-hidden": "true" }, h("use", { href }));
}

// `last` is the game that was played last. It comes first, whichever pack is chosen.
export function variantButtons(chosen, choose, variants, last = null) {
  const { pack, about } = variantNamed(chosen);
  const games = [
    ...variants.filter((one) => one.name === last),
    ...variants.filter((one) => one.name !== last && one.pack === pack),
  ];
  const firstOfEachPack = variants.filter((one) => one === variants.find((other) => other.pack === one.pack));
  const packButton = (first) =>
    choice(first.pack === pack, () => choose(first.name), "pack", cover(first.pack), first.pack_title);
  const gameButton = ({ name, title }) => choice(name === chosen, () => choose(name), "", title);
  return [
    h("div", { class: "variants", role: "group", "aria-label": say("setup.variant") }, games.map(gameButton)),
    hint(about),
    fold(
      say("setup.other-packs"),
      h(
        "div",
        { class: "packs", role: "group", "aria-label": say("setup.pack") },
        firstOfEachPack.map(packButton),
      ),
    ),
  ];
}

// `change` gets only the rule that was changed.
export function ruleFields(options, rules, change) {
  return options.map(([option, values]) => {
    const sorted = option === "counters" ? [...values].sort() : values;
    const choices = sorted.map((value) => [value, ruleValue(option, value)]);
    const set = (value) => change({ [option]: value });
    return select(say(`rule.${option}.name`), choices, rules[option] ?? values[0], set);
  });
}
