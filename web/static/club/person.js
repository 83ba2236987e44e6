// One player's record, and what the host can do to their name.

import { field, form, hint, item, section, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { remote } from "../lib/requests.js";
import { decimal, say } from "../lib/words.js";
import { ledger, signed } from "./accounts.js";
import { correct } from "./corrections.js";
import { erase } from "./erasing.js";

const FEATS = ["fools", "cuckoos", "shot", "hunted", "scratched"];

// Of a list of people, until somebody asks for them all.
export const MOST_AT_FIRST = 200;

const foundPeople = remote();
let search = { name: "", all: false };

export function findPeople(name = "", all = false) {
  search = { name, all };
  return foundPeople.load(`/ui/club/people?name=${encodeURIComponent(name)}&most=${all ? 0 : MOST_AT_FIRST}`);
}

// The button under a list that has been cut.
export function showAll(shown, count, load) {
  return shown.length < count && item(say("club.show-all", { count }), load);
}

// The first of those who were found, and the button for the rest.
export function peopleFound(most = MOST_AT_FIRST) {
  const { people, count } = foundPeople.value ?? { people: [], count: 0 };
  const shown = search.all ? people : people.slice(0, most);
  return { shown, more: showAll(shown, count, () => findPeople(search.name, true)) };
}

function hostTools({ player, name, bare_name, note }) {
  const rename = (fields) => correct("rename", { player, ...fields });
  const merge = async ({ into }) => {
    if (into && (await correct("merge", { player, into }))) location.hash = `person=${into}`;
  };
  const { shown, more } = peopleFound();
  const others = shown.filter((person) => person.player !== player);
  const choices = others.map((person) => h("option", { value: person.player }, person.name));
  return section(
    say("club.for-host"),
    form(
      rename,
      field(say("club.rename"), { key: name, name: "name", defaultValue: bare_name }),
      field(say("club.note"), { key: name, name: "note", defaultValue: note }),
      submitButton(say("setup.save")),
    ),
    form(
      merge,
      field(say("club.find"), { type: "search", oninput: (event) => findPeople(event.target.value) }),
      h("label", { class: "field" }, say("club.merge"), h("select", { name: "into" }, choices)),
      more,
      submitButton(say("club.merge-do")),
    ),
    item(say("club.erase"), () => erase({ player, name })),
  );
}

export function personPage(person) {
  return [
    section(
      person.name,
      ledger([
        [say("club.nights"), person.nights],
        [say("club.games"), person.games],
        [say("club.wins"), person.wins],
        [say("club.expected"), decimal(person.expected)],
        ...Object.entries(person.balances).map(([unit, cents]) => [say("club.balance"), signed(cents, unit)]),
        ...FEATS.map((feat) => [say(`club.feat.${feat}`), person.feats[feat] ?? 0]),
      ]),
      hint(say("club.feats-hint")),
    ),
    page.host && hostTools(person),
  ];
}
