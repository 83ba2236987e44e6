// The club's page. What is open stands in the address, so that the phone's Back button works.

import { banners } from "../lib/banners.js";
import { field, linkItem, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { followErasures } from "../lib/erased-names.js";
import { page } from "../lib/page.js";
import { network, remote } from "../lib/requests.js";
import { mount } from "../lib/store.js";
import { say } from "../lib/words.js";
import { trail } from "./amending.js";
import { joiningPage } from "./joining.js";
import { newPeople } from "./new-people.js";
import { nightPage } from "./night.js";
import { findPeople, foundPeople, personPage } from "./person.js";
import { givenAway, leaderboard, seasonHeading, seasonTools } from "./season.js";
import { sharingPage } from "./sharing.js";
import { nightName } from "./titles.js";

const MOST_CHIPS = 24;

const season = remote();
const leaders = remote();
const nightList = remote();
const unchecked = remote();
const inner = remote();

const opened = (name) => new URLSearchParams(location.hash.slice(1)).get(name);
const openedNumber = (name) => Number(opened(name));
const everyone = () => foundPeople.value?.people ?? [];
const sharedKind = () => encodeURIComponent(opened("share"));

// The pages inside this one, by their word in the address: what each loads, and how it is drawn.
const INNER_PAGES = {
  night: [() => `night?number=${openedNumber("night")}`, nightPage],
  person: [() => `people/${encodeURIComponent(opened("person"))}`, personPage],
  trail: [() => `trail?before=${openedNumber("trail")}`, trail],
  new: [() => "new-people", newPeople],
  join: [() => "people", ({ people }) => joiningPage(people)],
  share: [
    () => `share/${sharedKind()}?number=${openedNumber("number")}`,
    (summary) => sharingPage(summary, sharedKind(), openedNumber("number")),
  ],
};

// Not read from the address when drawing, which may be ahead of what has been loaded.
let innerPage;
let since = "";

function loadLeaders(from = since) {
  since = from;
  leaders.load(`/ui/club/leaderboard?season=${season.value.number}&since=${since}`);
}

async function loadOverview() {
  if (page.host) unchecked.load("/ui/club/new-people");
  if (!(await season.load(`/ui/club/season?season=${encodeURIComponent(opened("season") ?? "")}`))) return;
  nightList.load(`/ui/club/nights?season=${season.value.number}&skip=${openedNumber("skip")}`);
  loadLeaders();
}

function open() {
  innerPage = Object.entries(INNER_PAGES).find(([name]) => opened(name) !== null)?.[1];
  inner.set({ value: null });
  scrollTo(0, 0);
  if (innerPage) inner.load(`/ui/club/${innerPage[0]()}`);
  else loadOverview();
  findPeople();
}

function nights({ nights: found, more }, number) {
  const line = (night) => {
    const facts = [say("club.game-count", { count: night.games }), !night.closed && say("club.open")];
    return linkItem(
      [nightName(night), h("small", {}, facts.filter(Boolean).join(", "))],
      `#night=${night.number}`,
    );
  };
  const earlier = `#season=${number}&skip=${openedNumber("skip") + found.length}`;
  return (
    found.length > 0 &&
    section(say("club.nights"), found.map(line), more && linkItem(say("club.earlier"), earlier))
  );
}

function people() {
  const chip = ({ player, name }) => h("a", { class: "chip", href: `#person=${player}` }, name);
  return section(
    say("club.people"),
    field(say("club.find"), { type: "search", oninput: (event) => findPeople(event.target.value) }),
    h("div", { class: "chips" }, everyone().slice(0, MOST_CHIPS).map(chip)),
  );
}

function hostTools() {
  const count = unchecked.value?.count;
  return section(
    say("club.for-host"),
    count > 0 && linkItem([say("new.title"), h("b", {}, count)], "#new"),
    seasonTools(season.value, everyone(), loadOverview),
    linkItem(say("join.title"), "#join"),
  );
}

function overview() {
  const file = (format) => linkItem(say(`club.${format}`), `/ui/club/export?format=${format}`);
  return [
    h(
      "div",
      { class: "sections single" },
      seasonHeading(season.value),
      leaders.value && leaderboard(leaders.value, since, loadLeaders),
    ),
    nightList.value && nights(nightList.value, season.value.number),
    givenAway(season.value),
    people(),
    page.host && hostTools(),
    section(say("club.export"), ["csv", "json", "records"].map(file)),
  ];
}

mount("link-status", () => banners(network));
mount("club-page", () => {
  const parts = innerPage ? inner.value && innerPage[1](inner.value) : season.value && overview();
  return [
    innerPage && h("p", { class: "back" }, linkItem(say("page.back"), "#")),
    h("div", { key: innerPage ? location.hash : "", class: "sections" }, parts),
  ];
});

addEventListener("hashchange", open);
followErasures();
open();
