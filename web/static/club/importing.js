// Importing another box's history: its backup is sent, and the host says who there is who here.

import { action, filePicker, hint, item, row, section, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { store } from "../lib/page.js";
import { request, uploadInParts } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { partyName, signed } from "./accounts.js";
import { nightName } from "./titles.js";

// `matches` has the id here of each person there who is not new, and `takesTheirs` each choice of a result.
const importing = store({ offer: null, matches: {}, takesTheirs: {}, busy: false });

async function send(file) {
  importing.set({ offer: null, matches: {}, takesTheirs: {}, busy: true });
  const answer = await uploadInParts("/ui/host/files/history", file);
  importing.set({ offer: answer, busy: false });
}

async function finish(matches) {
  importing.set({ busy: true });
  const answer = await request(
    "/ui/host/files/import",
    { matches, takes_theirs: importing.takesTheirs },
    true,
  );
  importing.set({ busy: false, offer: answer ? null : importing.offer });
  if (!answer || !matches) return;
  location.hash = "";
  toast(say("import.done", { count: answer.count }), true);
}

function matchField({ player, name, games, candidates }, everyone) {
  const others = everyone.filter((one) => !candidates.some((alike) => alike.player === one.player));
  const options = [
    ["", say("import.new")],
    ...[...candidates, ...others].map((one) => [one.player, one.name]),
  ];
  const match = (here) => {
    const { [player]: _, ...rest } = importing.matches;
    importing.set({ matches: here ? { ...rest, [player]: here } : rest });
  };
  const label = `${name}, ${say("club.game-count", { count: games })}`;
  return select(label, options, importing.matches[player] ?? "", match);
}

function outcome({ unit, seats }) {
  const winners = seats.filter(({ winner }) => winner).map(partyName);
  if (!winners.length) return [say("club.void")];
  const seat = (one) => partyName(one) + (one.paid ? ` ${signed((one.won ?? 0) - one.paid, unit)}` : "");
  return [say("club.won-by", { text: winners.join(", ") }), ...seats.map(seat)];
}

function twoResults({ game, night, number, ours, theirs }) {
  const choice = (takes, label, result) => {
    const onchange = () => importing.set({ takesTheirs: { ...importing.takesTheirs, [game]: takes } });
    const input = { type: "radio", name: game, checked: importing.takesTheirs[game] === takes, onchange };
    return h(
      "label",
      { class: "item" },
      h(
        "span",
        {},
        say(label),
        outcome(result).map((line) => h("small", {}, line)),
      ),
      h("input", input),
    );
  };
  const title = `${nightName(night)} · ${say("club.game", { number })}`;
  return h(
    "div",
    { key: game, class: "stack", role: "radiogroup", "aria-label": title },
    h("h3", {}, title),
    choice(false, "import.ours", ours),
    choice(true, "import.theirs", theirs),
  );
}

function matching({ new_games, finished_games, known_games, heats, differing, people }, everyone) {
  const isAnswered = differing.every(({ game }) => game in importing.takesTheirs);
  const isReady = isAnswered && new_games + finished_games + differing.length > 0;
  const pairs = people.flatMap(({ player, candidates }) => {
    const exact = candidates.filter((one) => one.exact);
    return exact.length === 1 ? [[player, exact[0].player]] : [];
  });
  // Of two Marcos there, neither is taken for the one here.
  const namesakes = pairs.filter(([, here]) => pairs.filter((pair) => pair[1] === here).length === 1);
  const matchNamesakes = () =>
    importing.set({ matches: { ...Object.fromEntries(namesakes), ...importing.matches } });
  return [
    h("p", { role: "status" }, say("import.offer", { fresh: new_games, known: known_games })),
    finished_games > 0 && h("p", {}, say("import.finished", { count: finished_games })),
    heats > 0 && h("p", {}, say("import.heats", { count: heats })),
    differing.length > 0 &&
      h("p", { class: "finding warning" }, say("import.differing", { count: differing.length })),
    differing.map(twoResults),
    people.length > 0 && hint(say("import.match")),
    namesakes.length > 0 && item(say("import.match-namesakes", { number: namesakes.length }), matchNamesakes),
    people.map((person) => matchField(person, everyone)),
    row(
      action(say("who.cancel"), () => finish(null)),
      action(say("import.do"), () => finish(importing.matches), "main", { disabled: !isReady }),
    ),
  ];
}

export function importPage(everyone) {
  const { offer, busy } = importing;
  const start = [hint(say("import.hint")), filePicker(say("import.file"), send)];
  const shown = offer ? matching(offer, everyone) : start;
  return section(say("import.title"), busy ? h("p", { role: "status" }, say("import.busy")) : shown);
}
