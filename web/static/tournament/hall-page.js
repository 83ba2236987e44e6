// Every table at a glance, and where each entrant sits.

import { banners } from "../lib/banners.js";
import { followBooks } from "../lib/books.js";
import { field, hint, linkItem, section } from "../lib/controls.js";
import { pips } from "../lib/counters.js";
import { classes, h } from "../lib/dom.js";
import { isUnnamed } from "../lib/labels.js";
import { page } from "../lib/page.js";
import { network, remote, repeat } from "../lib/requests.js";
import { stayAwake } from "../lib/stay-awake.js";
import { mount } from "../lib/store.js";
import { heatName, say } from "../lib/words.js";
import { entrantName, heatCard, podium, roundFacts, standings, whereabouts } from "./heats.js";

const hall = remote();
const glance = remote();
let typed = "";
let most = 30;

const loadTournament = () =>
  hall.load(`/ui/hall/tournament?name=${encodeURIComponent(typed)}&standings=${most}`);

function showMore(number) {
  most = number;
  loadTournament();
}

function tableTile({ phase, hand, turn, winners, seats, heat }, index) {
  const number = index + 1;
  const line = (player) =>
    h(
      "li",
      { class: classes(winners.includes(player.seat) && "through", player.seat === turn && "speaks") },
      isUnnamed(player) ? say("word.seat", { number: player.seat }) : player.name,
      pips(player),
    );
  const doing = { idle: "hall.free", draw: "page.draw", over: "page.over" }[phase] ?? "page.hand";
  return h(
    "article",
    { class: "tile stack" },
    h("h3", {}, h("a", { href: `/tables/${number}/board` }, say("page.table", { number }))),
    hint([heat && `${heatName(heat)} · `, say(doing, { number: hand })]),
    h("ol", {}, seats.map(line)),
  );
}

function finder(now) {
  const { title, found, only_this_box } = now;
  const nobody = only_this_box ? "hall.nobody-here" : "hall.nobody";
  const oninput = (event) => {
    typed = event.target.value;
    loadTournament();
  };
  const line = (one) =>
    h(
      "p",
      { class: "finding" },
      h("b", {}, entrantName(one.name)),
      h("br"),
      whereabouts(one, now),
      one.venue &&
        now.venues[one.venue] && [h("br"), say("tournament.from-venue", { text: now.venues[one.venue] })],
    );
  return section(
    title,
    field(say("hall.find"), { type: "search", oninput }),
    h(
      "div",
      { class: "stack", role: "status" },
      found.length || !typed.trim() ? found.map(line) : hint(say(nobody)),
    ),
  );
}

function rounds({ rounds: played, earlier }) {
  const round = (facts, index) =>
    linkItem(
      [say("tournament.round", { number: index + 1 }), h("small", {}, roundFacts(facts))],
      `/seating?round=${index + 1}`,
    );
  return [
    played.length > 0 && section(say("hall.rounds"), played.map(round)),
    earlier.length > 0 &&
      section(
        say("hall.earlier"),
        earlier.map(([number, title]) => linkItem(title, `/ui/hall/results?tournament=${number}`)),
      ),
  ];
}

const tiles = (title, cards) =>
  cards?.length > 0 &&
  h("section", { class: "wide stack" }, h("h2", {}, title), h("div", { class: "tiles" }, cards));

mount("link-status", () => banners(network));
mount("hall-page", () => {
  const now = hall.value?.title ? hall.value : null;
  const ranking = now && standings(now, showMore);
  return h(
    "div",
    { class: "sections" },
    now && podium(now),
    now ? finder(now) : hall.value && !page.sees_tables && hint(say("hall.nothing")),
    tiles(say("hall.tables"), glance.value?.tables.map(tableTile)),
    tiles(
      say("hall.coming"),
      now?.coming.map((heat) => heatCard(heat, now.venues)),
    ),
    ranking && section(say("tournament.standings"), ranking),
    now && !now.only_this_box && rounds(now),
  );
});

followBooks();
repeat(5000, loadTournament);
if (page.sees_tables) {
  repeat(1500, () => glance.load("/ui/hall/tables"));
  stayAwake();
}
