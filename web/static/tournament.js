// The organiser's page.

import { field, fold, form, section, submitButton } from "./controls.js";
import { h } from "./dom.js";
import { podium, standings } from "./parts/heat-parts.js";
import "./parts/link-status.js";
import { look, organise } from "./parts/organising.js";
import { ruleFields, variantButtons } from "./parts/rule-fields.js";
import { boxes } from "./parts/tournament-boxes.js";
import { entrants, entries } from "./parts/tournament-entries.js";
import { disputes, nextRound, round } from "./parts/tournament-rounds.js";
import { repeat } from "./requests.js";
import { variantNamed } from "./variants.js";
import { change, definePart, page, view } from "./view.js";
import { decimal, say } from "./words.js";

// A heat has no buy-back, and settles a tie by a play-off.
const heatOptions = (variant) =>
  variantNamed(variant).options.filter(([option]) => !["buy-back", "all-out"].includes(option));

function planForm(path, label, plan = {}) {
  const { variant = page.variants[0].name, rules = {} } = view[`rules of ${path}`] ?? plan;
  const choose = (chosen) => change({ [`rules of ${path}`]: chosen });
  const typed = (key, name, value, props) =>
    field(say(`tournament.${key}`), { name, defaultValue: String(value ?? ""), ...props });
  const endsOne = path === "tournament" && view.tournament.entrants > 0 && view.tournament.champion === null;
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

definePart("tournament-page", () => {
  const now = view.tournament;
  if (!now || !view.boxes) return null;
  const parts = now.title
    ? running(now)
    : section(say("tournament.new"), planForm("tournament", "tournament.create"));
  return h("div", { key: now.number, class: "sections" }, parts, boxes(view.boxes));
});

repeat(2000, look);
