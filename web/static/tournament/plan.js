// A tournament's settings, when it is created and when they are changed.

import { field, fold, form, submitButton, toggle } from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { store } from "../lib/page.js";
import { ruleFields, variantButtons } from "../lib/variant-choice.js";
import { offeredVariants, variantNamed } from "../lib/variants.js";
import { decimal, say } from "../lib/words.js";
import { organise, tournament } from "./organising.js";

const USUAL_TABLE = 10;

// A game for two sides has no heats.
const variants = offeredVariants().filter(({ sides }) => !sides);

// A heat has no buy-back, and settles a tie by a play-off.
const heatOptions = (variant) =>
  variantNamed(variant).options.filter(([option]) => !["buy-back", "all-out"].includes(option));

// What is being chosen in each of the two forms.
const chosen = store({ tournament: {}, "tournament/plan": {} });

// With no `plan`, it creates a tournament.
export function planForm(plan) {
  const path = plan ? "tournament/plan" : "tournament";
  const { variant = variants[0].name, rules = {}, qualifying } = { ...plan, ...chosen[path] };
  const choose = (changes) => chosen.set({ [path]: { ...chosen[path], ...changes } });
  const [, most] = variantNamed(variant).players;
  const typed = (key, name, value, props) =>
    field(say(`tournament.${key}`), { name, defaultValue: String(value ?? ""), ...props });
  const endsOne = !plan && tournament.value.entrants > 0 && tournament.value.champion === null;
  const submit = async ({ size, seed, qualifiers, ...fields }) => {
    if (endsOne && !(await askYesOrNo(say("tournament.create"), say("tournament.new-check")))) return;
    const number = (text) => (text ? Number(text) : null);
    const numbers = { table_size: number(size), seed: number(seed), qualifiers: number(qualifiers) };
    organise(path, { ...fields, ...numbers, variant, rules }, () => chosen.set({ [path]: {} }));
  };
  const whole = { type: "number", required: true };
  return form(
    submit,
    typed("name", "name", plan?.title, { required: true }),
    variantButtons(variant, (name) => choose({ variant: name, rules: {} }), variants),
    typed("table-size", "size", Math.min(plan?.table_size ?? USUAL_TABLE, most), {
      ...whole,
      min: 2,
      max: most,
    }),
    typed("fee", "fee", plan?.fee ? decimal(plan.fee / 100) : "", { inputmode: "decimal" }),
    typed("prizes", "prizes", plan?.prizes.join(", ")),
    !plan &&
      toggle(
        say("tournament.open-qualifying"),
        Boolean(qualifying),
        (wanted) => choose({ qualifying: wanted }),
        say("tournament.open-qualifying-more"),
      ),
    qualifying && typed("qualifiers", "qualifiers", plan?.qualifying.advance ?? 1, { ...whole, min: 1 }),
    fold(
      say("tournament.more-settings"),
      ruleFields(heatOptions(variant), rules, (changed) => choose({ rules: { ...rules, ...changed } })),
      typed("seed", "seed", plan?.seed, { type: "number", min: 0 }),
    ),
    submitButton(say(plan ? "setup.save" : "tournament.create"), "main"),
  );
}
