// The hub's side of open qualifying: each venue's takings, and who may be one person.

import { action, hint, linkItem, row, section, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { money, say } from "../lib/words.js";
import { heatFilePicker } from "./boxes.js";
import { origin } from "./entries.js";
import { entrantName } from "./heats.js";
import { look, organise, venueName } from "./organising.js";

export function takings(now) {
  const headings = ["venue", "heats", "entries", "qualified", "takings"].map((key) =>
    say(`tournament.${key}`),
  );
  const line = (one) => [
    venueName(one.venue),
    one.heats,
    one.entries,
    one.qualifiers,
    money(one.fees, "euro"),
  ];
  const { open } = now.plan.qualifying;
  const setOpen = () => organise("tournament/qualifying", { open: !open });
  return [
    now.takings.length > 0 && table(headings, now.takings.map(line)),
    heatFilePicker(look),
    open && linkItem(say("tournament.walk-ins-here"), "/host"),
    open && row(action(say("tournament.close-qualifying"), setOpen, now.takings.length > 0 && "main")),
    !open && now.rounds.length === 1 && row(action(say("tournament.reopen-qualifying"), setOpen)),
  ];
}

export function question({ question: [asked, ...others], doubts }) {
  const answer = (same_as) => () => organise("tournament/entry", { entry: asked.entry, same_as });
  const card = (one, ...more) =>
    h(
      "article",
      { key: one.entry, class: "tile stack" },
      h("h3", {}, entrantName(one.name)),
      hint(origin(one)),
      more,
    );
  return section(
    say("tournament.who-is"),
    hint(say("tournament.doubts", { number: doubts })),
    card(asked),
    others.map((one) =>
      card(one, row(action(say("tournament.is-same", { text: one.name }), answer(one.entry)))),
    ),
    row(action(say("tournament.is-other"), answer(asked.entry))),
  );
}
