// The club's people: each one's record, what the host can do to a name, and those who may be new.

import { field, form, hint, item, section, submitButton } from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { look, reloadRemotes, remote, request } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { decimal, say } from "../lib/words.js";
import { ledger, signed } from "./accounts.js";
import { correct } from "./corrections.js";
import { nightByNight, showAll } from "./league.js";
import { setAsideLink } from "./set-aside.js";

const FEATS = ["fools", "cuckoos", "shot", "hunted", "scratched"];

// Of a list of people, until somebody asks for them all.
export const MOST_AT_FIRST = 200;

const foundPeople = remote();
let search = { name: "", all: false };

export function findPeople(name = "", all = false) {
  search = { name, all };
  return foundPeople.load(`/ui/club/people?name=${encodeURIComponent(name)}&most=${all ? 0 : MOST_AT_FIRST}`);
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
    person.seasons.map(nightByNight),
    page.host && hostTools(person),
  ];
}

// Erases a name, once the host has seen what else goes with it.
async function erase({ player, name }) {
  const url = `/ui/club/people/${player}/erase`;
  const reach = await look(url);
  if (!reach) return;
  const warning = [
    h("p", {}, say("club.erase-check", { text: name })),
    reach.other_boxes && h("p", {}, say("club.erase-boxes")),
    reach.set_aside.length > 0 && h("p", {}, say("club.erase-set-aside")),
    reach.set_aside.map(setAsideLink),
  ];
  if (!(await askYesOrNo(say("club.erase"), warning, say("club.erase-do")))) return;
  if (!(await request(url, {}, true))) return;
  location.hash = "";
  toast(say("club.erased"), true);
}

async function confirmNew(player) {
  if (await request("/ui/club/new-people", { player })) await reloadRemotes();
}

// Those who were entered where nobody could be asked. The host says whether they are new.
export function newPeople({ people, count }) {
  const person = ({ player, name, candidates }) =>
    h(
      "div",
      { key: player, class: "stack", role: "group", "aria-label": name },
      h("h3", {}, h("a", { class: "chip", href: `#person=${player}` }, name)),
      candidates.map((other) =>
        item(say("new.same-as", { text: other.name }), () =>
          correct("merge", { player, into: other.player }),
        ),
      ),
      item(say("new.is-new"), () => confirmNew(player)),
    );
  return section(
    say("new.title"),
    hint(say(count ? "new.hint" : "new.none")),
    people.map(person),
    count > 1 && item(say("new.all-new", { number: count }), () => confirmNew(null), { class: "action" }),
  );
}
