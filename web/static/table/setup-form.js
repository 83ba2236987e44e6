import { action, field, fold, hint, row, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { act, live, UI } from "../lib/live-table.js";
import { request } from "../lib/requests.js";
import { ruleFields, variantButtons } from "../lib/rule-fields.js";
import { mount } from "../lib/store.js";
import { usualRules, variantNamed } from "../lib/variants.js";
import { isSettingUp } from "./role.js";
import { draft, dropDraft, edit, keepDraft } from "./setup-draft.js";
import { players } from "./setup-names.js";
import { evening, loadEvening, tableSay, view } from "./view.js";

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
  const usual = {
    name: tableSay("setup.usual-rules"),
    variant: draft.variant,
    rules: usualRules(draft.variant),
  };
  const saved = evening.value?.rule_sets ?? [];
  const sets = [...saved, usual];
  const chosen = sets.findIndex(({ variant, rules }) => variant === draft.variant && !differing(rules));
  const label = ({ name, variant }) =>
    variant === draft.variant ? name : `${name} (${variantNamed(variant).title})`;
  const choices = [...sets.map((one, index) => [index, label(one)]), [-1, tableSay("setup.own-rules")]];
  const save = async (name, rules) =>
    (await request(`${UI}/rule-sets`, { name, variant: draft.variant, rules })) && loadEvening();
  const pick = ({ variant, rules }) => edit({ variant, rules });
  const name = sets[chosen]?.name;
  return fold(
    [
      tableSay("setup.rules"),
      h("span", {}, name ?? tableSay("setup.changed", { count: differing(usual.rules) })),
    ],
    select(tableSay("setup.rule-set"), choices, chosen, (index) => pick(sets[index] ?? draft)),
    hint(tableSay("setup.rules-hint", { text: title })),
    ruleFields(options, draft.rules, set("rules")),
    chosen < 0 && [
      typed(tableSay("setup.save-as"), "saveAs"),
      row(
        action(tableSay("setup.save"), () => save(draft.saveAs, draft.rules), "", {
          disabled: !draft.saveAs?.trim(),
        }),
      ),
    ],
    saved[chosen] && row(action(tableSay("setup.forget", { text: name }), () => save(name, null))),
  );
}

function stake() {
  const units = ["euro", "points"].map((unit) => [unit, tableSay(`setup.unit-${unit}`)]);
  const causes = ["club", "charity"].map((cause) => [cause, tableSay(`cause.${cause}`)]);
  return [
    row(
      typed(tableSay("setup.stake"), "stake", { inputmode: "decimal", placeholder: "0" }),
      select(tableSay("setup.unit"), units, draft.unit, set("unit")),
    ),
    draft.stake &&
      row(
        typed(tableSay("setup.share"), "share", { inputmode: "numeric", placeholder: "0" }),
        select(tableSay("setup.cause"), causes, draft.cause, set("cause")),
      ),
  ];
}

function winnerDeals({ winners }) {
  const deals = winners.length === 1 && variantNamed(draft.variant).winner_deals;
  return deals && hint(tableSay("setup.winner-deals", { seat: winners[0] }));
}

function submit(event) {
  event.preventDefault();
  const { names, saveAs: _, ...terms } = draft;
  act("games", { ...terms, players: names.map((name, index) => name.trim() || String(index + 1)) });
}

mount("setup-form", () => {
  const { state } = live;
  if (!state || !isSettingUp(state)) return dropDraft();
  keepDraft(state);
  return h(
    "form",
    { onsubmit: submit },
    h("h2", {}, tableSay("setup.title")),
    variantButtons(draft.variant, (variant) => edit({ variant, rules: usualRules(variant) })),
    players(),
    winnerDeals(state),
    stake(),
    houseRules(),
    h(
      "div",
      { class: "row start" },
      state.phase === "over" && action(tableSay("page.back"), () => view.set({ settingUp: false })),
      h(
        "button",
        { type: "submit", class: "action main" },
        tableSay("setup.start", { count: draft.names.length }),
      ),
    ),
  );
});
