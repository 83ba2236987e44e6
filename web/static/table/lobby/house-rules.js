// The house rules of the next game, and the sets of them that the club has saved.

import { action, field, fold, hint, row, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { UI } from "../../lib/live-table.js";
import { request } from "../../lib/requests.js";
import { ruleFields } from "../../lib/rule-fields.js";
import { usualRules, variantNamed } from "../../lib/variants.js";
import { say } from "../../lib/words.js";
import { evening, loadEvening } from "../evening.js";

export function houseRules(terms, edit) {
  const { options, title } = variantNamed(terms.variant);
  const differing = (rules) => options.filter(([option]) => terms.rules[option] !== rules[option]).length;
  const usual = { name: say("setup.usual-rules"), variant: terms.variant, rules: usualRules(terms.variant) };
  const saved = evening.value?.rule_sets ?? [];
  const sets = [...saved, usual];
  const chosen = sets.findIndex(({ variant, rules }) => variant === terms.variant && !differing(rules));
  const label = ({ name, variant }) =>
    variant === terms.variant ? name : `${name} (${variantNamed(variant).title})`;
  const choices = [...sets.map((one, index) => [index, label(one)]), [-1, say("setup.own-rules")]];
  const save = async (name, rules) =>
    (await request(`${UI}/rule-sets`, { name, variant: terms.variant, rules })) && loadEvening();
  const pick = ({ variant, rules }) => edit({ variant, rules });
  const name = sets[chosen]?.name;
  return fold(
    [say("setup.rules"), h("span", {}, name ?? say("setup.changed", { count: differing(usual.rules) }))],
    select(say("setup.rule-set"), choices, chosen, (index) => pick(sets[index] ?? terms)),
    hint(say("setup.rules-hint", { text: title })),
    ruleFields(options, terms.rules, (rules) => pick({ ...terms, rules })),
    chosen < 0 && [
      field(say("setup.save-as"), {
        value: terms.saveAs,
        oninput: (event) => edit({ saveAs: event.target.value }),
      }),
      row(
        action(say("setup.save"), () => save(terms.saveAs, terms.rules), "", {
          disabled: !terms.saveAs.trim(),
        }),
      ),
    ],
    saved[chosen] && row(action(say("setup.forget", { text: name }), () => save(name, null))),
  );
}
