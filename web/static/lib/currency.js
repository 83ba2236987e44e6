// Choosing a currency: their names, the likely ones for this phone, and which one a sign means.

import { askWhich } from "./dialog.js";
import { h, patch } from "./dom.js";
import { store } from "./page.js";
import { get } from "./requests.js";
import { say } from "./words.js";

export const USUAL_UNITS = ["euro", "points"];

const language = document.documentElement.lang;
const names = new Intl.DisplayNames([language], { type: "currency" });

export function unitName(unit) {
  if (USUAL_UNITS.includes(unit)) return say(`setup.unit-${unit}`);
  const name = names.of(unit);
  return name === unit ? unit : `${name[0].toUpperCase()}${name.slice(1)} (${unit})`;
}

function phonesRegion() {
  try {
    return new Intl.Locale(navigator.language).maximize().region ?? "";
  } catch {
    return ""; // some systems give a language that is no locale, such as "C"
  }
}

// The `likely` ones for this phone, and all `units` or just those that `typed` may name. Null if no answer came.
/** @returns {Promise<{ likely: string[], units: string[] } | null>} */
export async function findCurrencies(typed) {
  const { timeZone = "" } = new Intl.DateTimeFormat().resolvedOptions();
  const query = new URLSearchParams({ zone: timeZone, region: phonesRegion() });
  if (typed !== undefined) query.set("typed", typed.slice(0, 40));
  const answer = await get(`/ui/currencies?${query}`);
  return answer?.ok ? answer.data : null;
}

// Points take a euro sign.
export const isAmong = (units, unit) => units.includes(unit === "points" ? "euro" : unit);

// The unit of an amount from a form: the chosen one, unless its sign says otherwise. Then it asks, and
// gives null for no answer.
export async function unitMeant(typed, chosen) {
  const { units = [] } = (await findCurrencies(typed)) ?? {};
  if (!units.length || isAmong(units, chosen)) return chosen;
  const choices = units.map((unit) => [unit, unitName(unit)]);
  return askWhich(say("setup.which-currency", { text: typed }), choices);
}

const listed = store({ likely: [], others: [] });

async function loadList() {
  const found = !listed.others.length && (await findCurrencies());
  if (!found) return;
  const others = found.units.map((unit) => [unit, unitName(unit)]);
  listed.set({ likely: found.likely, others: others.sort((a, b) => a[1].localeCompare(b[1], language)) });
}

// For a plain form, in which its name is `unit`.
export function currencyField(unit) {
  // What is loaded later comes last, so that it moves no option that has been picked.
  const options = () => {
    const first = [...new Set([...USUAL_UNITS, unit, ...listed.likely])];
    const others = listed.others.filter(([value]) => !first.includes(value));
    return [
      first.map((value) => h("option", { value, selected: value === unit }, unitName(value))),
      others.length > 0 &&
        h(
          "optgroup",
          { label: say("setup.more-currencies") },
          others.map(([value, label]) => h("option", { value }, label)),
        ),
    ];
  };
  // A dialog is drawn only once.
  const created = (element) => loadList().then(() => patch(element, options()));
  return h(
    "label",
    { class: "field" },
    say("setup.unit"),
    h("select", { key: unit, name: "unit", created }, options()),
  );
}
