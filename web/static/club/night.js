// One night: its account and its games.

import { linkItem, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { remote } from "../lib/requests.js";
import { variantNamed } from "../lib/variants.js";
import { say } from "../lib/words.js";
import { accounts, partyName } from "./accounts.js";
import { counterChart } from "./counter-chart.js";

// By game.
const charts = new Map();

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
  if (!charts.has(id)) charts.set(id, remote());
  const chart = charts.get(id).value?.seats;
  return h(
    "details",
    { key: id, ontoggle: () => charts.get(id).load(`/ui/club/games/${id}`) },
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
