// The lobby, for those who only watch: the guests round the table as they sit down, and what they will play.

import { h } from "./dom.js";
import { seatCircle } from "./seats.js";
import { usualRules, variantNamed } from "./variants.js";
import { ruleValue, say, tableMoney } from "./words.js";

/** @param {Lobby} lobby */
function termsInWords({ variant, rules, stake, unit, share, cause }) {
  const usual = usualRules(variant);
  const changed = Object.keys(usual).filter((option) => rules[option] !== usual[option]);
  const price = stake ? say("lobby.stake", { money: tableMoney(stake, unit) }) : say("lobby.no-stake");
  const more = [
    ...(stake && share ? [say("lobby.share", { cause: say(`cause.${cause}`), number: share })] : []),
    ...changed.map((option) => `${say(`rule.${option}.name`)}: ${ruleValue(option, rules[option])}`),
  ];
  return [
    h("p", {}, h("b", {}, variantNamed(variant).title), ` · ${price}`),
    h("p", {}, h("small", {}, more.join(" · "))),
  ];
}

/** @param {State} state */
export function lobbyCircle({ lobby, table }, { code = null } = {}) {
  const seats = lobby.guests.map(({ name }, index) => ({ seat: index + 1, name: name || String(index + 1) }));
  const gathering = { table, variant: lobby.variant, phase: "idle", seats, winners: [], news: [] };
  const centre = h(
    "div",
    { class: "centre" },
    h(
      "div",
      { class: "told" },
      code,
      h("p", { class: "headline" }, h("strong", {}, say(code ? "lobby.scan" : "page.waiting"))),
      termsInWords(lobby),
    ),
  );
  return seatCircle(/** @type {any} */ (gathering), { centre });
}
