// Sharing the fee for a return, and the last two's agreement on the pool.

import { field, form, hint, select, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { move } from "../../lib/live-table.js";
import { returning } from "../role.js";
import { nameOf, tableSay, view } from "../view.js";

const edit = (changes) => view.set({ shares: { ...view.shares, ...changes } });

function percentField(seat, value, most) {
  return field(tableSay("shares.percent", { seat }), {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: most,
    value,
    oninput: (event) => edit({ [seat]: event.target.value }),
  });
}

export function feeSheet({ state, close }) {
  const buyers = returning(state);
  if (!buyers.length) return null;
  const { seat, price } = buyers.find((buyer) => buyer.seat === view.shares.buyer) ?? buyers[0];
  const backers = state.backers.filter((backer) => backer !== seat);
  const percent = (backer) => Number(view.shares[backer] ?? 0);
  const shares = backers.filter(percent).map((backer) => ` ${backer}=${percent(backer)}`);
  const choices = buyers.map((buyer) => [buyer.seat, nameOf(buyer.seat)]);
  return {
    title: tableSay("shares.fee-title"),
    contents: form(
      async () => (await move(`buyback ${seat}${shares.join("")}`)) && close(),
      buyers.length > 1 && select(tableSay("shares.returning"), choices, seat, (buyer) => edit({ buyer })),
      hint(tableSay("shares.fee-hint", { seat })),
      backers.map((backer) => percentField(backer, view.shares[backer] ?? "", 99)),
      submitButton(tableSay("play.buy-back", { seat, money: price }), "main"),
    ),
  };
}

export function agreeSheet({ state, close }) {
  if (!state.legal.includes("agree")) return null;
  const [first, second] = state.seats.filter(({ counters }) => counters).map(({ seat }) => seat);
  const typed = view.shares[first] ?? "50";
  const rest = 100 - Number(typed);
  return {
    title: tableSay("play.agree"),
    contents: form(
      async () => (await move(`agree ${first}=${Number(typed)} ${second}=${rest}`)) && close(),
      hint(tableSay("shares.agree-hint")),
      percentField(first, typed, 100),
      h("p", {}, tableSay("shares.rest", { seat: second, percent: rest })),
      submitButton(tableSay("shares.agree"), "main"),
    ),
  };
}
