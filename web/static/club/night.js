// One night: its account, its games, and what the host can put right.

import { item, linkItem, section, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { remote } from "../lib/requests.js";
import { variantNamed } from "../lib/variants.js";
import { say } from "../lib/words.js";
import { accounts, partyName } from "./accounts.js";
import { correct } from "./corrections.js";
import { counterChart } from "./counter-chart.js";
import { gameCorrections } from "./game-corrections.js";
import { nightName, seasonName } from "./titles.js";

// By game.
const charts = new Map();

function outcome(game) {
  const winners = game.seats.filter(({ winner }) => winner).map(partyName);
  if (winners.length) return say("club.won-by", { text: winners.join(", ") });
  return say(game.void ? "club.void" : game.over ? "club.abandoned" : "club.under-way");
}

function gameDetails(game, index) {
  const { id } = game;
  if (!charts.has(id)) charts.set(id, remote());
  const chart = charts.get(id).value?.seats;
  const title = `${say("club.game", { number: index + 1 })} (${variantNamed(game.variant).title})`;
  return h(
    "details",
    { key: id, ontoggle: () => charts.get(id).load(`/ui/club/games/${id}`) },
    h("summary", {}, `${title}: ${outcome(game)}`),
    chart?.[0].counters.length > 0 && counterChart(chart),
    page.reads_books && linkItem(say("club.record"), `/ui/club/games/${id}/record`),
    page.host && game.over && !game.void && gameCorrections(game),
  );
}

function hostTools({ number: night, closed, season, seasons }) {
  const clear = async (and_earlier) => {
    if (await correct("practice", { night, and_earlier })) location.hash = "";
  };
  const options = seasons.map((one) => [one.number, seasonName(one)]);
  return section(
    say("club.for-host"),
    closed && item(say("mend.reopen"), () => correct("reopen", { night })),
    item(say("mend.practice"), () => clear(false)),
    item(say("mend.all-practice"), () => clear(true)),
    seasons.length > 1 &&
      select(say("mend.move"), options, season, (to) => correct("move", { night, season: to })),
    linkItem(say("trail.title"), "#trail=0"),
  );
}

export function nightPage(night) {
  return [
    section(
      nightName(night),
      accounts(night),
      linkItem(say("night.share"), `#share=night&number=${night.number}`),
    ),
    section(say("club.games"), night.games.map(gameDetails)),
    page.host && hostTools(night),
  ];
}
