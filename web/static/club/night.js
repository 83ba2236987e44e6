// One night: its account, its games, and what the host can put right.

import { field, fold, form, item, linkItem, section, select, submitButton } from "../lib/controls.js";
import { askWhich } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { remote } from "../lib/requests.js";
import { variantNamed } from "../lib/variants.js";
import { money, say } from "../lib/words.js";
import { accounts, partyName, whoGivesWhom } from "./accounts.js";
import { correct } from "./corrections.js";
import { counterChart } from "./counter-chart.js";
import { gameCorrections } from "./game-corrections.js";
import { correctOrder } from "./paper.js";
import { nightName, seasonName, today } from "./titles.js";

// By game.
const charts = new Map();

function outcome(game) {
  const winners = game.seats.filter(({ winner }) => winner).map(partyName);
  if (winners.length) return say("club.won-by", { text: winners.join(", ") });
  return say(game.void ? "club.void" : game.over ? "club.abandoned" : "club.under-way");
}

function finishingOrder({ seats }) {
  const placed = [...seats].sort((a, b) => (a.place ?? seats.length + 1) - (b.place ?? seats.length + 1));
  const named = (seat) => (seat.place ? `${seat.place}.\u00a0${partyName(seat)}` : partyName(seat));
  return placed[0].place && h("p", {}, placed.map(named).join(" · "));
}

function gameDetails(game, index, { tables }) {
  const { id } = game;
  if (!charts.has(id)) charts.set(id, remote());
  const chart = charts.get(id).value?.seats;
  const about = [
    game.on_paper ? say("paper.on-paper") : variantNamed(game.variant).title,
    tables.length > 1 && game.table && say("page.table", { number: game.table }),
  ];
  const title = `${say("club.game", { number: index + 1 })} (${about.filter(Boolean).join(", ")})`;
  return h(
    "details",
    { key: id, ontoggle: () => charts.get(id).load(`/ui/club/games/${id}`) },
    h("summary", {}, `${title}: ${outcome(game)}`),
    finishingOrder(game),
    chart?.[0].counters.length > 0 && counterChart(chart),
    page.reads_books && !game.on_paper && linkItem(say("club.record"), `/ui/club/games/${id}/record`),
    page.host && game.on_paper && !game.void && item(say("mend.order"), () => correctOrder(game)),
    page.host && game.over && !game.void && gameCorrections(game),
  );
}

function hostTools({ number: night, date, closed, tables, season, seasons }) {
  const clear = async (and_earlier) => {
    if (await correct("practice", { night, and_earlier })) location.hash = "";
  };
  const options = seasons.map((one) => [one.number, seasonName(one)]);
  return section(
    say("club.for-host"),
    date && linkItem(say("paper.title"), `#paper=${date}`),
    fold(
      say("mend.date-do"),
      form(
        (fields) => correct("date", { night, ...fields }),
        field(say("mend.date"), {
          key: date,
          name: "date",
          type: "date",
          max: today(),
          defaultValue: date ?? "",
          required: true,
        }),
        submitButton(say("mend.next")),
      ),
    ),
    closed && tables.length > 0 && item(say("mend.reopen"), () => correct("reopen", { night })),
    item(say("mend.practice"), () => clear(false)),
    item(say("mend.all-practice"), () => clear(true)),
    seasons.length > 1 &&
      select(say("mend.move"), options, season, (to) => correct("move", { night, season: to })),
    linkItem(say("trail.title"), "#trail=0"),
  );
}

function debtTools({ number: night, accounts: all, unpaid, holders }) {
  const named = ({ from, to, unit }) => ({ payer: from.id, payee: to.cause ?? to.id, unit });
  const marked = unpaid.map((debt) => JSON.stringify(named(debt)));
  const owed = all
    .flatMap(({ unit, transfers }) => transfers.map((one) => ({ ...one, unit })))
    .filter((one) => !marked.includes(JSON.stringify(named(one))));
  const tool = (kind, debts, fields) => {
    const title = say(`night.mark-${kind}`);
    const label = (one) => [
      h("span", {}, whoGivesWhom(one, holders)),
      h("b", {}, money(one.amount, one.unit)),
    ];
    const choose = async () => {
      const debt = await askWhich(
        title,
        debts.map((one) => [one, label(one)]),
      );
      if (debt) await correct(kind, fields(debt));
    };
    return debts.length > 0 && item(title, choose);
  };
  // Once the night that a debt went into has closed, it is that night's to settle.
  const payable = unpaid.filter((debt) => !debt.is_closed);
  return [
    tool("unpaid", owed, (debt) => ({ night, ...named(debt) })),
    tool("paid", payable, (debt) => ({ debt: debt.number })),
  ];
}

export function nightPage(night) {
  return [
    section(
      nightName(night),
      accounts(night),
      page.host && night.closed && debtTools(night),
      linkItem(say("night.share"), `#share=night&number=${night.number}`),
    ),
    section(
      say("club.games"),
      night.games.map((game, index) => gameDetails(game, index, night)),
    ),
    page.host && hostTools(night),
  ];
}
