// A night's balances, and who hands what to whom.

import { hint } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { money, say } from "../lib/words.js";

export function partyName({ name, seat, game = null, cause = "" }) {
  if (cause) return say(`cause.${cause}`);
  if (!name && !seat) return say("change.nameless");
  return name || say(game ? "night.nameless-in" : "night.nameless", { number: seat, game });
}

export function heldBy(text, holder) {
  return holder?.name ? say("night.held-by", { text, holder: holder.name }) : text;
}

export function signed(cents, unit) {
  return `${cents > 0 ? "+" : ""}${money(cents, unit)}`;
}

export function ledger(lines) {
  return h(
    "ul",
    { class: "ledger" },
    lines.map(([label, amount]) => h("li", {}, h("span", {}, label), h("b", {}, amount))),
  );
}

export function whoGivesWhom({ from, to }, holders) {
  const details = { payer: partyName(from), payee: partyName(to) };
  return heldBy(say(`night.gives-${to.cause ?? "player"}`, details), holders[to.cause]);
}

export function accounts(night) {
  if (!night.accounts) return hint(say("night.private"));
  const line = (one, unit) => [whoGivesWhom(one, night.holders), money(one.amount, unit)];
  const debts = (title, listed) =>
    listed.length > 0 && [h("h3", {}, say(title)), ledger(listed.map((debt) => line(debt, debt.unit)))];
  const account = ({ unit, balances, transfers }) => [
    h("h3", {}, say("night.transfers")),
    transfers.length === 0 && h("p", {}, say("night.nothing-owed")),
    ledger(transfers.map((one) => line(one, unit))),
    h("h3", {}, say("night.balances")),
    ledger(balances.map((party) => [partyName(party), signed(party.amount, unit)])),
  ];
  return h(
    "div",
    { class: "stack" },
    debts("night.unpaid", night.unpaid),
    night.accounts.length ? night.accounts.map(account) : h("p", {}, say("night.nothing-owed")),
    debts("night.carried", night.carried),
    night.games.some((game) => !game.over) && hint(say("night.unfinished")),
    !night.closed && night.tables.length > 1 && hint(say("night.all-tables")),
    night.closed && night.accounts.length > 0 && hint(say("night.settled")),
    hint(say("night.no-money")),
  );
}
