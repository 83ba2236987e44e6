// The club's page. What is open stands in the address, so that the phone's Back button works.

import { banners } from "../lib/banners.js";
import { field, linkItem, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { followBooks } from "../lib/live-table.js";
import { mount, page } from "../lib/page.js";
import { network, remote } from "../lib/requests.js";
import { say } from "../lib/words.js";
import { trail } from "./corrections.js";
import { importPage } from "./importing.js";
import { leaderboard } from "./league.js";
import { nightPage } from "./night.js";
import { paperPage } from "./paper.js";
import { findPeople, MOST_AT_FIRST, newPeople, peopleFound, personPage } from "./people.js";
import { resultsPage } from "./results.js";
import { givenAway, seasonHeading, seasonTools } from "./season.js";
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
const sharedKind = () => encodeURIComponent(opened("share"));
const sharedQuery = () =>
  `number=${openedNumber("number")}&since=${encodeURIComponent(opened("since") ?? "")}` +
  `&money=${Number(sharesMoney)}`;

// The pages inside this one, by their word in the address: what each loads, and how it is drawn.
const INNER_PAGES = {
  night: [() => `night?number=${openedNumber("night")}`, nightPage],
  person: [() => `people/${encodeURIComponent(opened("person"))}`, personPage],
  trail: [() => `trail?before=${openedNumber("trail")}`, trail],
  new: [() => "new-people", newPeople],
  import: [() => "people", ({ people }) => importPage(people)],
  paper: [() => "paper", (loaded) => paperPage(loaded, opened("paper"))],
  results: [() => "people", ({ people }) => resultsPage(people)],
  share: [
    () => `share/${sharedKind()}?${sharedQuery()}`,
    (summary) => sharingPage(summary, sharedKind(), sharedQuery(), sharesMoney, shareMoney),
  ],
};

// Not read from the address when drawing, which may be ahead of what has been loaded.
let innerPage;
let since = "";
// Not in the address, so that the sender ticks it each time.
let sharesMoney = false;

// With no season in the address it is the running one, so the whole overview follows a new season.
const period = () => `season=${encodeURIComponent(opened("season") ?? "")}&since=${since}`;

function loadLeaders(most) {
  leaders.load(`/ui/club/leaderboard?${period()}&most=${most}`);
}

async function loadOverview() {
  if (page.host) unchecked.load("/ui/club/new-people");
  if (!(await season.load(`/ui/club/season?${period()}`))) return;
  nightList.load(`/ui/club/nights?${period()}&skip=${openedNumber("skip")}`);
  loadLeaders(MOST_AT_FIRST);
}

function countFrom(date) {
  since = date;
  // The list of nights starts again from the latest.
  if (opened("skip")) location.hash = `season=${season.value.number}`;
  else loadOverview();
}

function loadInnerPage() {
  inner.load(`/ui/club/${innerPage[0]()}`);
}

function shareMoney(wanted) {
  sharesMoney = wanted;
  inner.set({ value: null }); // so that what is copied always matches the tick
  loadInnerPage();
}

function open() {
  sharesMoney = false;
  innerPage = Object.entries(INNER_PAGES).find(([name]) => opened(name) !== null)?.[1];
  inner.set({ value: null });
  scrollTo(0, 0);
  if (innerPage) loadInnerPage();
  else loadOverview();
  if (page.reads_books) findPeople();
}

function nights({ nights: found, more }, number) {
  const line = (night) => {
    // A season can begin in the middle of a night.
    const games = night.games_in_season < night.games ? "club.games-in-season" : "club.game-count";
    const counts = { number: night.games_in_season, count: night.games };
    const facts = [say(games, counts), !night.closed && say("club.open")];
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
  const { shown, more } = peopleFound(MOST_CHIPS);
  const chip = ({ player, name }) => h("a", { class: "chip", href: `#person=${player}` }, name);
  return section(
    say("club.people"),
    field(say("club.find"), { type: "search", oninput: (event) => findPeople(event.target.value) }),
    h("div", { class: "chips" }, shown.map(chip)),
    more,
  );
}

function hostTools() {
  const count = unchecked.value?.count;
  return section(
    say("club.for-host"),
    count > 0 && linkItem([say("new.title"), h("b", {}, count)], "#new"),
    linkItem(say("paper.title"), "#paper"),
    linkItem(say("results.title"), "#results"),
    seasonTools(season.value),
    linkItem(say("import.title"), "#import"),
  );
}

function overview() {
  const file = (format) => linkItem(say(`club.${format}`), `/ui/club/export?format=${format}`);
  return [
    h(
      "div",
      { class: "sections single" },
      seasonHeading(season.value),
      leaders.value && leaderboard(leaders.value, since, countFrom, () => loadLeaders(0)),
    ),
    nightList.value && nights(nightList.value, season.value.number),
    givenAway(season.value),
    page.reads_books && people(),
    page.host && hostTools(),
    page.reads_books && section(say("club.export"), ["xlsx", "csv", "json", "records"].map(file)),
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
followBooks();
open();
