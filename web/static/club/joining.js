// Joining another box's history: its backup is sent, and the host says who there is who here.

import { action, filePicker, hint, item, row, section, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { request, upload } from "../lib/requests.js";
import { store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";

const PART_BYTES = 1000000;

// `matches` has the id here of each person there who is not new.
const joining = store({ offer: null, matches: {}, busy: false });

async function send(file) {
  joining.set({ offer: null, matches: {}, busy: true });
  let [offset, answer] = [0, null];
  do {
    const part = file.slice(offset, offset + PART_BYTES);
    answer = await upload(`/ui/host/files/history?offset=${offset}&size=${file.size}`, part);
    offset += PART_BYTES;
  } while (answer && offset < file.size);
  joining.set({ offer: answer, busy: false });
}

async function finish(matches) {
  joining.set({ busy: true });
  const answer = await request("/ui/club/join", { matches }, true);
  joining.set({ busy: false, offer: answer ? null : joining.offer });
  if (!answer || !matches) return;
  location.hash = "";
  toast(say("join.done", { count: answer.count }), true);
}

function matchField({ player, name, games, candidates }, everyone) {
  const others = everyone.filter((one) => !candidates.some((alike) => alike.player === one.player));
  const options = [["", say("join.new")], ...[...candidates, ...others].map((one) => [one.player, one.name])];
  const match = (here) => {
    const { [player]: _, ...rest } = joining.matches;
    joining.set({ matches: here ? { ...rest, [player]: here } : rest });
  };
  const label = `${name}, ${say("club.game-count", { count: games })}`;
  return select(label, options, joining.matches[player] ?? "", match);
}

function matching({ new_games, known_games, people }, everyone) {
  const pairs = people.flatMap(({ player, candidates }) => {
    const exact = candidates.filter((one) => one.exact);
    return exact.length === 1 ? [[player, exact[0].player]] : [];
  });
  // Of two Marcos there, neither is taken for the one here.
  const namesakes = pairs.filter(([, here]) => pairs.filter((pair) => pair[1] === here).length === 1);
  const matchNamesakes = () =>
    joining.set({ matches: { ...Object.fromEntries(namesakes), ...joining.matches } });
  return [
    h("p", { role: "status" }, say("join.offer", { fresh: new_games, known: known_games })),
    people.length > 0 && hint(say("join.match")),
    namesakes.length > 0 && item(say("join.match-namesakes", { number: namesakes.length }), matchNamesakes),
    people.map((person) => matchField(person, everyone)),
    row(
      action(say("who.cancel"), () => finish(null)),
      action(say("join.do"), () => finish(joining.matches), "main", { disabled: !new_games }),
    ),
  ];
}

export function joiningPage(everyone) {
  const { offer, busy } = joining;
  const start = [hint(say("join.hint")), filePicker(say("join.file"), send)];
  const shown = offer ? matching(offer, everyone) : start;
  return section(say("join.title"), busy ? h("p", { role: "status" }, say("join.busy")) : shown);
}
