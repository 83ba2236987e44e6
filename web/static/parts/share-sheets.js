// Sharing the fee for a return, and the last two's agreement on the pool.

import { field, form, hint, select, submitButton } from "../controls.js";
import { h } from "../dom.js";
import { move } from "../link.js";
import { returning } from "../role.js";
import { change, view } from "../view.js";
import { nameOf, say } from "../words.js";

const edit = (changes) => change({ shares: { ...view.shares, ...changes } });

function percentField(seat, value, most) {
  return field(say("shares.percent", { seat }), {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: most,
    value,
    oninput: (event) => edit({ [seat]: event.target.value }),
  });
}

export function feeSheet(state, close) {
  const buyers = returning(state);
  if (!buyers.length) return null;
  const { seat, price } = buyers.find((buyer) => buyer.seat === view.shares.buyer) ?? buyers[0];
  const backers = state.backers.filter((backer) => backer !== seat);
  const percent = (backer) => Number(view.shares[backer] ?? 0);
  const shares = backers.filter(percent).map((backer) => ` ${backer}=${percent(backer)}`);
  const choices = buyers.map((buyer) => [buyer.seat, nameOf(buyer.seat)]);
  return {
    title: say("shares.fee-title"),
    contents: form(
      async () => (await move(`buyback ${seat}${shares.join("")}`)) && close(),
      buyers.length > 1 && select(say("shares.returning"), choices, seat, (buyer) => edit({ buyer })),
      hint(say("shares.fee-hint", { seat })),
      backers.map((backer) => percentField(backer, view.shares[backer] ?? "", 99)),
      submitButton(say("play.buy-back", { seat, money: price }), "main"),
    ),
  };
}

export function agreeSheet(state, close) {
  if (!state.legal.includes("agree")) return null;
  const [first, second] = state.seats.filter(({ counters }) => counters).map(({ seat }) => seat);
  const typed = view.shares[first] ?? "50";
  const rest = 100 - Number(typed);
  return {
    title: say("play.agree"),
    contents: form(
      async () => (await move(`agree ${first}=${Number(typed)} ${second}=${rest}`)) && close(),
      hint(say("shares.agree-hint")),
      percentField(first, typed, 100),
      h("p", {}, say("shares.rest", { seat: second, percent: rest })),
      submitButton(say("shares.agree"), "main"),
    ),
  };
}
