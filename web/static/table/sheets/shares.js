// Buying back, sharing its fee, and the last two's agreement on the pool.

import { action, field, form, hint, item, row, select, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { move } from "../../lib/live-table.js";
import { say, wording } from "../../lib/words.js";
import { returnLabel } from "../pad-parts.js";
import { returning } from "../role.js";

function percentField(state, edit, seat, value, most) {
  return field(wording(state).say("shares.percent", { seat }), {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: most,
    value,
    oninput: (event) => edit({ [seat]: event.target.value }),
  });
}

export function returnsSheet({ state, role, close }) {
  const buyers = returning(state, role);
  if (!buyers.length) return null;
  const line = (buyer) => item(returnLabel(state, buyer), () => move(`buyback ${buyer.seat}`));
  return {
    title: say("rule.buy-back.name"),
    contents: [buyers.map(line), row(action(say("shares.done"), close, "main"))],
  };
}

/** @param {SheetGiven} given */
export function feeSheet({ state, role, data, edit, close }) {
  const { say, nameOf } = wording(state);
  const buyers = returning(state, role);
  if (!buyers.length) return null;
  const { seat, price } = buyers.find((buyer) => buyer.seat === data.buyer) ?? buyers[0];
  const backers = state.backers.filter((backer) => backer !== seat);
  const percent = (backer) => Number(data[backer] ?? 0);
  const shares = backers.filter(percent).map((backer) => ` ${backer}=${percent(backer)}`);
  const choices = buyers.map((buyer) => [buyer.seat, nameOf(buyer.seat)]);
  return {
    title: say("shares.fee-title"),
    contents: form(
      async () => (await move(`buyback ${seat}${shares.join("")}`)) && close(),
      buyers.length > 1 && select(say("shares.returning"), choices, seat, (buyer) => edit({ buyer })),
      hint(say("shares.fee-hint", { seat })),
      backers.map((backer) => percentField(state, edit, backer, data[backer] ?? "", 99)),
      submitButton(say("play.buy-back", { seat, money: price }), "main"),
    ),
  };
}

/** @param {SheetGiven} given */
export function agreeSheet({ state, data, edit, close }) {
  const { say } = wording(state);
  if (!state.legal.includes("agree")) return null;
  const [first, second] = state.seats.filter(({ counters }) => counters).map(({ seat }) => seat);
  const typed = data[first] ?? "50";
  const rest = 100 - Number(typed);
  return {
    title: say("play.agree"),
    contents: form(
      async () => (await move(`agree ${first}=${Number(typed)} ${second}=${rest}`)) && close(),
      hint(say("shares.agree-hint")),
      percentField(state, edit, first, typed, 100),
      h("p", {}, say("shares.rest", { seat: second, percent: rest })),
      submitButton(say("shares.agree"), "main"),
    ),
  };
}
