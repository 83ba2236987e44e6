// The house rules of the next game, and the sets of them that the club has saved.

import { action, field, fold, hint, row, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { UI } from "../../lib/live-table.js";
import { request } from "../../lib/requests.js";
import { ruleFields } from "../../lib/variant-choice.js";
import { usualRules, variantNamed } from "../../lib/variants.js";
import { say } from "../../lib/words.js";
import { evening, loadEvening } from "../evening.js";
import { tellLobby } from "./edits.js";
import { typedNames, typeName } from "./typing.js";

/** @param {Lobby} lobby */
export function houseRules(lobby) {
  const { options, title } = variantNamed(lobby.variant);
  const differing = (rules) => options.filter(([option]) => lobby.rules[option] !== rules[option]).length;
  const usual = { name: say("setup.usual-rules"), variant: lobby.variant, rules: usualRules(lobby.variant) };
  const saved = (evening.value?.rule_sets ?? []).filter(({ variant }) => variantNamed(variant).offered);
  const sets = [...saved, usual];
  const chosen = sets.findIndex(({ variant, rules }) => variant === lobby.variant && !differing(rules));
  const label = ({ name, variant }) =>
    variant === lobby.variant ? name : `${name} (${variantNamed(variant).title})`;
  const choices = [...sets.map((one, index) => [index, label(one)]), [-1, say("setup.own-rules")]];
  const save = async (name, rules) =>
    (await request(`${UI}/rule-sets`, { name, variant: lobby.variant, rules })) && loadEvening();
  const pick = ({ variant, rules }) => tellLobby("terms", { variant, rules });
  const name = sets[chosen]?.name;
  return fold(
    [say("setup.rules"), h("span", {}, name ?? say("setup.changed", { count: differing(usual.rules) }))],
    select(say("setup.rule-set"), choices, chosen, (index) => pick(sets[index] ?? lobby)),
    hint(say("setup.rules-hint", { text: title })),
    ruleFields(options, lobby.rules, (rules) => tellLobby("terms", { rules })),
    chosen < 0 && [
      field(say("setup.save-as"), {
        value: typedNames.rules,
        oninput: (event) => typeName("rules", event.target.value),
      }),
      row(
        action(say("setup.save"), () => save(typedNames.rules, lobby.rules), "", {
          disabled: !typedNames.rules.trim(),
        }),
      ),
    ],
    saved[chosen] && row(action(say("setup.forget", { text: name }), () => save(name, null))),
  );
}
