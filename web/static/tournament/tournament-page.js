// The organiser's page.

import { banners } from "../lib/banners.js";
import { field, fold, form, section, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { network, repeat } from "../lib/requests.js";
import { ruleFields } from "../lib/rule-fields.js";
import { mount, store } from "../lib/store.js";
import { variantButtons } from "../lib/variant-choice.js";
import { variantNamed } from "../lib/variants.js";
import { decimal, say } from "../lib/words.js";
import { boxes } from "./boxes.js";
import { entrants, entries } from "./entries.js";
import { podium, standings } from "./heats.js";
import { look, organise, tournament, venueList } from "./organising.js";
import { disputes, nextRound, round } from "./rounds.js";

// A heat has no buy-back, and settles a tie by a play-off.
const heatOptions = (variant) =>
  variantNamed(variant).options.filter(([option]) => !["buy-back", "all-out"].includes(option));

// The variant and rules being chosen in each of the two forms.
const chosenRules = store({ tournament: null, "tournament/plan": null });

function planForm(path, label, plan = {}) {
  const { variant = page.variants[0].name, rules = {} } = chosenRules[path] ?? plan;
  const choose = (chosen) => chosenRules.set({ [path]: chosen });
  const typed = (key, name, value, props) =>
    field(say(`tournament.${key}`), { name, defaultValue: String(value ?? ""), ...props });
  const endsOne =
    path === "tournament" && tournament.value.entrants > 0 && tournament.value.champion === null;
  const submit = ({ size, seed, ...fields }) =>
    (!endsOne || confirm(say("tournament.new-check"))) &&
    organise(path, { ...fields, variant, rules, table_size: Number(size), seed: seed ? Number(seed) : null });
  return form(
    submit,
    typed("name", "name", plan.title, { required: true }),
    variantButtons(variant, (chosen) => choose({ variant: chosen })),
    typed("table-size", "size", plan.table_size ?? 10, { type: "number", min: 2, max: 20, required: true }),
    typed("fee", "fee", plan.fee ? decimal(plan.fee / 100) : "", { inputmode: "decimal" }),
    typed("prizes", "prizes", plan.prizes?.join(", ")),
    typed("seed", "seed", plan.seed, { type: "number", min: 0 }),
    fold(
      say("setup.rules"),
      ruleFields(heatOptions(variant), rules, (chosen) => choose({ variant, rules: chosen })),
    ),
    submitButton(say(label), "main"),
  );
}

function running(now) {
  return [
    podium(now),
    h("div", { class: "wide stack" }, disputes(now)),
    nextRound(now),
    round(now),
    entries(now),
    now.entrants > 0 && entrants(now),
    standings(now),
    section(
      now.title,
      fold(say("tournament.settings"), planForm("tournament/plan", "setup.save", now.plan)),
      fold(say("tournament.new"), planForm("tournament", "tournament.create")),
    ),
  ];
}

mount("link-status", () => banners(network));
mount("tournament-page", () => {
  const now = tournament.value;
  if (!now || !venueList.value) return null;
  const parts = now.title
    ? running(now)
    : section(say("tournament.new"), planForm("tournament", "tournament.create"));
  return h("div", { key: now.number, class: "sections" }, parts, boxes(venueList.value));
});

repeat(2000, look);
