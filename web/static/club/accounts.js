// A night's balances, and who hands what to whom.

import { hint } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { money, say } from "../lib/words.js";

export function partyName({ name, seat, game, cause }) {
  if (cause) return say(`cause.${cause}`);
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

export function accounts(night) {
  if (!night.accounts) return hint(say("night.private"));
  const account = ({ unit, balances, transfers }) => [
    h("h3", {}, say("night.transfers")),
    transfers.length === 0 && h("p", {}, say("night.nothing-owed")),
    ledger(
      transfers.map(({ from, to, amount }) => [
        heldBy(
          say(`night.gives-${to.cause ?? "player"}`, { payer: partyName(from), payee: partyName(to) }),
          night.holders[to.cause],
        ),
        money(amount, unit),
      ]),
    ),
    h("h3", {}, say("night.balances")),
    ledger(balances.map((party) => [partyName(party), signed(party.amount, unit)])),
  ];
  return h(
    "div",
    { class: "stack" },
    night.accounts.length ? night.accounts.map(account) : h("p", {}, say("night.nothing-owed")),
    night.games.some((game) => !game.over) && hint(say("night.unfinished")),
    hint(say("night.no-money")),
  );
}
