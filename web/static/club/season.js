// One season: its heading and its shares, and what the host can set.

import { field, fold, form, hint, linkItem, section, select, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { money, say } from "../lib/words.js";
import { heldBy, ledger } from "./accounts.js";
import { correct } from "./corrections.js";
import { leagueForm } from "./league.js";
import { peopleFound } from "./people.js";
import { dayName, seasonName } from "./titles.js";

const CAUSES = ["club", "charity"];

export function seasonHeading({ number, since, seasons, nights, games }) {
  const shown = seasons.find((one) => one.number === number);
  const options = [...seasons.map((one) => [one.number, seasonName(one)]).reverse(), [0, say("season.all")]];
  const facts = [
    since && say("season.since", { text: dayName(since) }),
    say("season.night-count", { count: nights }),
    say("club.game-count", { count: games }),
    shown?.ends && say("season.until", { text: dayName(shown.ends) }),
  ];
  return section(
    shown ? seasonName(shown) : say("season.all"),
    h("p", {}, facts.filter(Boolean).join(" · ")),
    seasons.length > 1 &&
      select(say("season.show"), options, number, (to) => {
        location.hash = `season=${to}`;
      }),
    linkItem(say("season.share"), `#share=season&number=${number}&since=${since}`),
    page.reads_books && linkItem(say("trail.title"), "#trail=0"),
  );
}

export function givenAway({ given, holders }) {
  const line = ({ cause, unit, amount }) => [
    heldBy(say(`cause.${cause}`), holders[cause]),
    money(amount, unit),
  ];
  return given.length > 0 && section(say("season.given"), ledger(given.map(line)));
}

function holderField(cause, holder, people) {
  const everyone = [holder, ...people.filter(({ player }) => player !== holder?.player)].filter(Boolean);
  const option = ({ player, name }) =>
    h("option", { value: player, selected: player === holder?.player }, name || say("change.nameless"));
  const options = [h("option", { value: "" }, say("season.nobody")), everyone.map(option)];
  return h("label", { class: "field" }, say(`season.holds-${cause}`), h("select", { name: cause }, options));
}

export function seasonTools({ number, seasons, holders }) {
  const people = peopleFound();
  const shown = seasons.find((one) => one.number === number);
  const begin = async (fields) => {
    const begun = await correct("season", fields, say("season.afresh"));
    if (begun && location.hash.length > 1) location.hash = "";
    return begun;
  };
  return [
    shown && leagueForm(shown),
    shown &&
      fold(
        say("season.details"),
        h(
          "div",
          { key: JSON.stringify([shown, holders]) },
          form(
            (fields) => correct("season-details", { season: number, ...fields }),
            field(say("season.name"), { name: "name", defaultValue: shown.name }),
            field(say("season.ends"), { name: "ends", type: "date", defaultValue: shown.ends ?? "" }),
            hint(say("season.ends-hint")),
            CAUSES.map((cause) => holderField(cause, holders[cause], people.shown)),
            people.more,
            submitButton(say("setup.save")),
          ),
        ),
      ),
    fold(
      say("season.begin"),
      form(begin, field(say("season.new-name"), { name: "name" }), submitButton(say("season.begin-do"))),
    ),
  ];
}
