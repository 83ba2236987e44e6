// Every table at a glance, and where each entrant sits.

import { banners } from "../lib/banners.js";
import { pips } from "../lib/cards-and-counters.js";
import { action, field, hint, linkItem, section } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { isUnnamed } from "../lib/labels.js";
import { followBooks } from "../lib/live-table.js";
import { mount, page } from "../lib/page.js";
import { network, remote, repeat } from "../lib/requests.js";
import { stayAwake } from "../lib/stay-awake.js";
import { guardEveryTap } from "../lib/tap-guard.js";
import { heatName, say } from "../lib/words.js";
import { entrantName, heatCard, podium, roundFacts, standings, whereabouts } from "./heats.js";
import { callNotice, forget, known, remember } from "./known-entrant.js";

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

const finding = (name, said, button) =>
  h("div", { class: "finding entrant" }, h("p", {}, h("b", {}, entrantName(name)), h("br"), said), button);

function myEntry(now) {
  const { me, news } = known;
  const said = news && (news.entrant ? whereabouts(news.entrant, now) : say("hall.no-heat-here"));
  return [
    callNotice(page.from_table && page.table),
    finding(me.name, said, action(say("lobby.not-me"), forget)),
    !news?.call && news?.entrant?.standing?.still_in !== false && hint(say("hall.will-call")),
  ];
}

function finder(now) {
  const { id, title, found, only_this_box, champion } = now;
  const nobody = only_this_box ? "hall.nobody-here" : "hall.nobody";
  const knowsMe = known.me?.tournament === id;
  const oninput = (event) => {
    typed = event.target.value;
    loadTournament();
  };
  const pick = (one) => {
    typed = "";
    remember(id, one);
    scrollTo(0, 0);
  };
  const line = (one) => {
    const venue = now.venues[one.venue];
    const said = [whereabouts(one, now), venue && [h("br"), say("tournament.from-venue", { text: venue })]];
    // The list may change under a finger, which must not then pick somebody else.
    const mine = action(say("hall.me"), () => pick(one), "", { key: one.who });
    return finding(one.name, said, champion === null && mine);
  };
  return section(
    title,
    knowsMe && myEntry(now),
    field(say(knowsMe ? "hall.find-another" : "hall.find"), { type: "search", value: typed, oninput }),
    h(
      "div",
      { class: "stack", role: "status" },
      typed.trim() && (found.length ? found.map(line) : hint(say(nobody))),
    ),
    wayOn(),
  );
}

function wayOn() {
  const label = h(
    "span",
    {},
    say("hall.go-on", { number: page.table }),
    h("small", {}, say("hall.go-on-hint")),
  );
  const call = known.news?.call;
  const isAnothers = call && (call.venue || call.table !== page.table);
  const kind = classes("item", !isAnothers && "onward");
  return page.from_table && linkItem(label, `/tables/${page.table}`, { class: kind });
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

guardEveryTap(); // "That's not me" appears where "That's me" was
mount("link-status", () => banners(network));
mount("hall-page", () => {
  const now = hall.value?.title ? hall.value : null;
  const ranking = now && standings(now, showMore);
  return h(
    "div",
    { class: "sections" },
    now && podium(now),
    now ? finder(now) : [hall.value && !page.sees_tables && hint(say("hall.nothing")), wayOn()],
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
