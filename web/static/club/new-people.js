// The people who were entered where nobody could be asked. The host says whether they are new.

import { hint, item, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { reloadRemotes, request } from "../lib/requests.js";
import { say } from "../lib/words.js";
import { correct } from "./corrections.js";

async function confirmNew(player) {
  if (await request("/ui/club/new-people", { player })) await reloadRemotes();
}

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
