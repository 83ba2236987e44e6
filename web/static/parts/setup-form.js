import { action, field, fold, hint, row, select } from "../controls.js";
import { h } from "../dom.js";
import { act, loadEvening, UI } from "../link.js";
import { request } from "../requests.js";
import { isSettingUp } from "../role.js";
import { usualRules, variantNamed } from "../variants.js";
import { change, definePart, view } from "../view.js";
import { say } from "../words.js";
import { ruleFields, variantButtons } from "./rule-fields.js";
import { draft, dropDraft, edit, keepDraft } from "./setup-draft.js";
import { players } from "./setup-names.js";

const set = (name) => (value) => edit({ [name]: value });

function typed(label, name, props) {
  return field(label, {
    value: draft[name] ?? "",
    oninput: (event) => set(name)(event.target.value),
    ...props,
  });
}

function houseRules() {
  const { options, title } = variantNamed(draft.variant);
  const differing = (rules) => options.filter(([option]) => draft.rules[option] !== rules[option]).length;
  const usual = { name: say("setup.usual-rules"), variant: draft.variant, rules: usualRules(draft.variant) };
  const saved = view.evening?.rule_sets ?? [];
  const sets = [...saved, usual];
  const chosen = sets.findIndex(({ variant, rules }) => variant === draft.variant && !differing(rules));
  const label = ({ name, variant }) =>
    variant === draft.variant ? name : `${name} (${variantNamed(variant).title})`;
  const choices = [...sets.map((one, index) => [index, label(one)]), [-1, say("setup.own-rules")]];
  const save = async (name, rules) =>
    (await request(`${UI}/rule-sets`, { name, variant: draft.variant, rules })) && loadEvening();
  const pick = ({ variant, rules }) => edit({ variant, rules });
  const name = sets[chosen]?.name;
  return fold(
    [say("setup.rules"), h("span", {}, name ?? say("setup.changed", { count: differing(usual.rules) }))],
    select(say("setup.rule-set"), choices, chosen, (index) => pick(sets[index] ?? draft)),
    hint(say("setup.rules-hint", { text: title })),
    ruleFields(options, draft.rules, set("rules")),
    chosen < 0 && [
      typed(say("setup.save-as"), "saveAs"),
      row(
        action(say("setup.save"), () => save(draft.saveAs, draft.rules), "", {
          disabled: !draft.saveAs?.trim(),
        }),
      ),
    ],
    saved[chosen] && row(action(say("setup.forget", { text: name }), () => save(name, null))),
  );
}

function stake() {
  const units = ["euro", "points"].map((unit) => [unit, say(`setup.unit-${unit}`)]);
  const causes = ["club", "charity"].map((cause) => [cause, say(`cause.${cause}`)]);
  return [
    row(
      typed(say("setup.stake"), "stake", { inputmode: "decimal", placeholder: "0" }),
      select(say("setup.unit"), units, draft.unit, set("unit")),
    ),
    draft.stake &&
      row(
        typed(say("setup.share"), "share", { inputmode: "numeric", placeholder: "0" }),
        select(say("setup.cause"), causes, draft.cause, set("cause")),
      ),
  ];
}

function winnerDeals({ winners }) {
  const deals = winners.length === 1 && variantNamed(draft.variant).winner_deals;
  return deals && hint(say("setup.winner-deals", { seat: winners[0] }));
}

function submit(event) {
  event.preventDefault();
  const { names, saveAs: _, ...terms } = draft;
  act("games", { ...terms, players: names.map((name, index) => name.trim() || String(index + 1)) });
}

definePart("setup-form", (state) => {
  if (!state || !isSettingUp(state)) return dropDraft();
  keepDraft(state);
  return h(
    "form",
    { onsubmit: submit },
    h("h2", {}, say("setup.title")),
    variantButtons(draft.variant, (variant) => edit({ variant, rules: usualRules(variant) })),
    players(),
    winnerDeals(state),
    stake(),
    houseRules(),
    h(
      "div",
      { class: "row start" },
      state.phase === "over" && action(say("page.back"), () => change({ settingUp: false })),
      h(
        "button",
        { type: "submit", class: "action main" },
        say("setup.start", { count: draft.names.length }),
      ),
    ),
  );
});
