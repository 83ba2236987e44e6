// One night: its account and its games.

import { linkItem, section } from "../controls.js";
import { h } from "../dom.js";
import { load } from "../requests.js";
import { variantNamed } from "../variants.js";
import { page, view } from "../view.js";
import { say } from "../words.js";
import { accounts, partyName } from "./accounts.js";
import { counterChart } from "./counter-chart.js";

export function nightName({ number, date, table }) {
  const day =
    date &&
    new Date(`${date}T12:00`).toLocaleDateString(
      { en: "en-GB" }[document.documentElement.lang] ?? document.documentElement.lang,
      { dateStyle: "long" },
    );
  return [day || say("club.night", { number }), page.tables > 1 && say("page.table", { number: table })]
    .filter(Boolean)
    .join(" · ");
}

function game({ id, over, seats, variant }, index) {
  const winners = seats.filter(({ winner }) => winner).map(partyName);
  const outcome = winners.length
    ? say("club.won-by", { text: winners.join(", ") })
    : say(over ? "club.abandoned" : "club.under-way");
  const chart = view[`chart ${id}`]?.seats;
  return h(
    "details",
    { key: id, ontoggle: () => load(`chart ${id}`, `/ui/club/games/${id}`) },
    h(
      "summary",
      {},
      `${say("club.game", { number: index + 1 })} (${variantNamed(variant).title}): ${outcome}`,
    ),
    chart?.[0].counters.length > 0 && counterChart(chart),
    linkItem(say("club.record"), `/ui/club/games/${id}/record`),
  );
}

export function nightPage(night) {
  return [section(nightName(night), accounts(night)), section(say("club.games"), night.games.map(game))];
}
