// The season. What is open stands in the address, so that the phone's Back button works.

import { banners } from "../lib/banners.js";
import { field, hint, linkItem, section, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { followErasures } from "../lib/erased-names.js";
import { network, remote } from "../lib/requests.js";
import { mount } from "../lib/store.js";
import { decimal, say } from "../lib/words.js";
import { nightName, nightPage } from "./night.js";
import { findPeople, foundPeople, openPerson, personPage } from "./person.js";

const leaders = remote();
const nightList = remote();
const openNight = remote();

const opened = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

function loadLeaders(since = localStorage.since ?? "") {
  localStorage.since = since;
  leaders.load(`/ui/club/leaderboard?since=${since}`);
}

function open() {
  openNight.set({ value: null });
  openPerson.set({ value: null });
  if (opened("night")) return openNight.load(`/ui/club/night?number=${Number(opened("night"))}`);
  if (opened("person")) openPerson.load(`/ui/club/people/${encodeURIComponent(opened("person"))}`);
  else {
    nightList.load(`/ui/club/nights?before=${Number(opened("before"))}`);
    loadLeaders();
  }
  findPeople();
}

function leaderboard({ players }) {
  const line = ({ player, name, games, wins, expected }, index) => {
    const lead = Math.round((wins - expected) * 100) / 100;
    const link = h("a", { href: `#person=${player}` }, `${index + 1}. ${name}`);
    return [link, games, wins, decimal(expected), `${lead > 0 ? "+" : ""}${decimal(lead).replace("-", "−")}`];
  };
  const headings = ["player", "games", "wins", "expected", "lead"].map((name) => say(`club.${name}`));
  return section(
    say("club.leaderboard"),
    players.length ? table(headings, players.map(line)) : h("p", {}, say("club.nobody")),
    hint(say("club.method")),
    field(say("club.since"), {
      type: "date",
      defaultValue: localStorage.since,
      onchange: (event) => loadLeaders(event.target.value),
    }),
  );
}

function nights({ nights: found, more }) {
  const line = (night) => {
    const facts = [say("club.game-count", { count: night.games }), !night.closed && say("club.open")];
    return linkItem(
      [nightName(night), h("small", {}, facts.filter(Boolean).join(", "))],
      `#night=${night.number}`,
    );
  };
  return section(
    say("club.nights"),
    found.map(line),
    more && linkItem(say("club.earlier"), `#before=${found.slice(-1)[0].number}`),
  );
}

function people({ people: found }) {
  return section(
    say("club.people"),
    field(say("club.find"), { type: "search", oninput: (event) => findPeople(event.target.value) }),
    h(
      "div",
      { class: "chips" },
      found
        .slice(0, 24)
        .map(({ player, name }) => h("a", { class: "chip", href: `#person=${player}` }, name)),
    ),
  );
}

function overview() {
  const file = (format) => linkItem(say(`club.${format}`), `/ui/club/export?format=${format}`);
  return [
    leaders.value && leaderboard(leaders.value),
    nightList.value && nights(nightList.value),
    foundPeople.value && people(foundPeople.value),
    section(say("club.export"), ["csv", "json", "records"].map(file)),
  ];
}

mount("link-status", () => banners(network));
mount("club-page", () => {
  const inside = opened("night") || opened("person");
  const parts = inside
    ? [openNight.value && nightPage(openNight.value), openPerson.value && personPage(openPerson.value)]
    : overview();
  return [
    inside && h("p", { class: "back" }, linkItem(say("page.back"), "#")),
    h("div", { key: location.hash, class: "sections" }, parts),
  ];
});

addEventListener("hashchange", open);
followErasures();
open();
