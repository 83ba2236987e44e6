// The leaderboard, a player's scores night by night, and the host's choice of how a season is ranked.

import { field, fold, form, hint, item, section, submitButton, table } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { page, store } from "../lib/page.js";
import { decimal, say } from "../lib/words.js";
import { correct } from "./corrections.js";
import { nightName, seasonName } from "./titles.js";

const RANKINGS = ["points", "wins", "chance"];

// `by` is a field of a player's line. With none, they stand as they are ranked.
const sorting = store({ by: "", reversed: false });

// The button under a list that has been cut.
export function showAll(shown, count, load) {
  return shown.length < count && item(say("club.show-all", { count }), load);
}

function scoreText(score, rankedBy) {
  if (rankedBy !== "chance") return String(score);
  const lead = Math.round(score * 100) / 100;
  return `${lead > 0 ? "+" : ""}${decimal(lead).replace("-", "−")}`;
}

function movement(moved) {
  if (moved === null) return h("small", { class: "moved" }, say("league.new"));
  const [way, count] = [moved > 0 ? "up" : "down", Math.abs(moved)];
  const props = { class: classes("moved", way), role: "img", "aria-label": say(`league.${way}`, { count }) };
  return count > 0 && h("small", props, `${moved > 0 ? "▲" : "▼"}${count}`);
}

// Names begin with A, and numbers with the highest.
function sorted(players) {
  const { by, reversed } = sorting;
  const compare = by === "name" ? (a, b) => a.name.localeCompare(b.name) : (a, b) => b[by] - a[by];
  const lines = by ? [...players].sort(compare) : [...players];
  return reversed ? lines.reverse() : lines;
}

export function leaderboard({ players, count, ranked_by, best_nights, method }, since, countFrom, loadAll) {
  const figures = ranked_by === "chance" ? ["games", "wins", "expected"] : ["nights", "games", "wins"];
  const shown = figures.filter((name) => name !== ranked_by || best_nights);
  const line = (one) => {
    const label = one.rank ? `${one.rank}. ${one.name}` : one.name;
    return [
      page.reads_books ? h("a", { href: `#person=${one.player}` }, h("span", {}, label)) : label,
      [h("b", {}, scoreText(one.score, ranked_by)), movement(one.moved)],
      ...shown.map((name) => (name === "expected" ? decimal(one[name]) : one[name])),
    ];
  };
  const columns = ["name", "", ...shown];
  const headings = [
    say("club.player"),
    // Beside it stand the wins of every night, which it must not be taken for.
    say(`league.score.${best_nights && ranked_by !== "points" ? "counted" : ranked_by}`),
    ...shown.map((name) => say(`club.${name}`)),
  ];
  const by = (column) => {
    sorting.set({ by: columns[column], reversed: sorting.by === columns[column] && !sorting.reversed });
    if (players.length < count) loadAll();
  };
  const order = (sorting.by === "name") === sorting.reversed ? "descending" : "ascending";
  return section(
    say("club.leaderboard"),
    players.length
      ? table(headings, sorted(players).map(line), { column: columns.indexOf(sorting.by), order, by })
      : h("p", {}, say("club.nobody")),
    showAll(players, count, loadAll),
    hint(method),
    players.length > 0 && hint(say("league.arrows")),
    field(say("club.since"), {
      type: "date",
      max: "9999-12-31",
      defaultValue: since,
      onchange: (event) => countFrom(event.target.value),
    }),
  );
}

export function nightByNight({ season, score, nights }) {
  const { ranked_by } = season.league;
  const line = ({ night, date, games, wins, score, counts }) => [
    h("a", { href: `#night=${night}` }, h("span", {}, nightName({ number: night, date }))),
    games,
    wins,
    h(counts ? "b" : "s", {}, scoreText(score, ranked_by)),
  ];
  const headings = ["league.night", "club.games", "club.wins", `league.score.${ranked_by}`].map((key) =>
    say(key),
  );
  const total = [say("league.total"), "", "", h("b", {}, scoreText(score, ranked_by))];
  return section(
    seasonName(season),
    table(headings, [...nights.map(line), total]),
    nights.some(({ counts }) => !counts) && hint(say("league.dropped")),
  );
}

export function leagueForm({ number: season, league }) {
  const save = ({ ranked_by, for_places, for_turning_up, best_nights, least_games }) =>
    correct("league", {
      season,
      ranked_by,
      for_places: (for_places.match(/\d+/g) ?? []).map(Number),
      for_turning_up: Number(for_turning_up),
      best_nights: Number(best_nights),
      least_games: Number(least_games),
    });
  const option = (value) =>
    h("option", { value, selected: value === league.ranked_by }, say(`league.by.${value}`));
  const number = (name) =>
    field(say(`league.${name.replace(/_/g, "-")}`), {
      name,
      type: "number",
      min: 0,
      max: 10000,
      defaultValue: league[name] || "",
    });
  return fold(
    say("league.title"),
    h(
      "div",
      { key: JSON.stringify([season, league]) },
      form(
        save,
        h(
          "label",
          { class: "field" },
          say("league.ranked-by"),
          h("select", { name: "ranked_by" }, RANKINGS.map(option)),
        ),
        field(say("league.for-places"), {
          name: "for_places",
          // A comma between two digits could be a decimal one.
          pattern: "\\s*(\\d{1,4}(\\s*[;\\/\\-]\\s*|\\s*,\\s+|\\s+|$))*",
          title: say("league.for-places-hint"),
          defaultValue: league.for_places.join(" "),
        }),
        hint(say("league.for-places-hint")),
        number("for_turning_up"),
        number("best_nights"),
        number("least_games"),
        hint(say("league.blank")),
        submitButton(say("setup.save")),
      ),
    ),
  );
}
