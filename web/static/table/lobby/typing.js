// What is half typed in this phone's lobby.
//
// Names stay here until they are sent, and outlast a reload.
//
// The stake, the share and a currency's code go to the table as they are typed. The field keeps the
// typist's own spelling until somebody else changes the value, and keeps a refused text until it is put right.

import { findCurrencies, isAmong } from "../../lib/currency.js";
import { live } from "../../lib/live-table.js";
import { page, store } from "../../lib/page.js";
import { toast } from "../../lib/toast.js";
import { figure, say, tableMoney } from "../../lib/words.js";
import { inTurn, send } from "./edits.js";

const kept = (field) => `lobby-${page.table}-${field}`;
const recall = (field) => sessionStorage.getItem(kept(field)) ?? "";

export const typedNames = store({ mine: recall("mine"), others: recall("others"), rules: recall("rules") });

/** @param {"mine" | "others" | "rules"} field */
export function typeName(field, text) {
  typedNames.set({ [field]: text });
  sessionStorage.setItem(kept(field), text);
}

// For this long after a key, a field is still under the thumb.
const TYPING_MS = 2000;

const WRITTEN = {
  stake: ({ stake, unit }) => (stake ? figure(stake, unit) : ""),
  share: ({ share }) => (share ? String(share) : ""),
  unit: ({ unit }) => unit,
};

// A draft's `lobby` or `refusal` is the table's answer to its text. A refused one may name `units`.
/** @typedef {{ text: string, lobby?: Lobby, refusal?: string, units?: string[] }} Draft */
/** @type {Store<{ drafts: Record<string, Draft>, underThumb: string }>} */
const typed = store({ drafts: {}, underThumb: null });
let timer;

const keep = (term, draft) => typed.set({ drafts: { ...typed.drafts, [term]: draft } });

function offer(term, text) {
  const draft = { text };
  keep(term, draft);
  return inTurn(async () => {
    // A later key has overtaken this one.
    if (typed.drafts[term] !== draft) return;
    const before = live.state.lobby;
    const answer = await send("terms", { [term]: text });
    if (term === "unit" && before && answer.lobby) sayIfRounded(before, answer.lobby);
    const named = answer.refusal && term !== "share" ? await findCurrencies(text) : null;
    if (typed.drafts[term] === draft) keep(term, { text, ...answer, units: named?.units });
  });
}

// The stake keeps its figure in a new currency, unless that has fewer decimals.
/** @type {(before: Lobby, after: Lobby) => void} */
function sayIfRounded(before, after) {
  const [was, now] = [before, after].map(({ stake, unit }) => Number(figure(stake, unit, ".")));
  const isRetyped = typed.drafts.stake && !typed.drafts.stake.lobby;
  if (was === now || page.decimals[before.unit] === page.decimals[after.unit] || isRetyped) return;
  toast(say("setup.stake-rounded", { text: tableMoney(after.stake, after.unit) }));
}

export function typeTerm(term, text) {
  typed.set({ underThumb: term });
  clearTimeout(timer);
  timer = setTimeout(() => typed.set({ underThumb: null }), TYPING_MS);
  offer(term, text);
  // "20 kr" can be read once the currency is known.
  const { stake } = typed.drafts;
  if (term === "unit" && stake && !stake.lobby) offer("stake", stake.text);
}

/** @param {Lobby} lobby */
function isOverruled(lobby, term) {
  const answered = typed.drafts[term]?.lobby;
  if (!answered || answered.revision >= lobby.revision) return false;
  return answered[term] !== lobby[term] || (term === "stake" && answered.unit !== lobby.unit);
}

/** @param {Lobby} lobby */
export function textOf(lobby, term) {
  const draft = typed.drafts[term];
  const stands = draft && (typed.underThumb === term || !isOverruled(lobby, term));
  return stands ? draft.text : WRITTEN[term](lobby);
}

// Not while it is being typed: "1.000" is on the way to "1.000,50".
export function refusalOf(term) {
  return typed.underThumb !== term && typed.drafts[term]?.refusal;
}

// The currencies that a refused "kr" or "$5" may mean. A stake in the table's own has some other fault.
/** @param {Lobby} lobby */
export function unitsNamed(lobby, term) {
  const units = typed.drafts[term]?.units ?? [];
  return term === "stake" && isAmong(units, lobby.unit) ? [] : units;
}

// Ends the typing, and gives the revision that the fields were showing. What was refused gets another try.
/** @param {Lobby} lobby */
export function finishTyping(lobby) {
  const term = typed.underThumb;
  const shown = isOverruled(lobby, term) ? typed.drafts[term].lobby : lobby;
  typed.set({ underThumb: null });
  for (const [term, draft] of Object.entries(typed.drafts)) if (draft.refusal) offer(term, draft.text);
  return shown.revision;
}

export function firstRefusal() {
  return Object.values(typed.drafts).find(({ refusal }) => refusal)?.refusal;
}

export function forgetTyping() {
  typed.set({ drafts: {} });
}
