// The roster, shown before it is used; and one entrant's no-show, move or swap.

import {
  action,
  field,
  filePicker,
  form,
  hint,
  row,
  section,
  select,
  submitButton,
  toggle,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { upload } from "../lib/requests.js";
import { store } from "../lib/store.js";
import { say } from "../lib/words.js";
import { entrantName, whereabouts } from "./heats.js";
import { look, organise, venueNames } from "./organising.js";

const MOST_REMARKS = 12;

// A roster that is being checked, and the entrant who is being swapped.
const editing = store({ roster: null, swapping: null });

async function preview(file) {
  const roster = await upload("/ui/host/files/roster", file);
  if (roster) editing.set({ roster: { ...roster, text: roster.names.join("\n") } });
}

function roundChoices(now) {
  const first = Math.max(1, now.rounds.length);
  return [0, 1, 2, 3, 4].map((later) => [first + later, say("tournament.round", { number: first + later })]);
}

function checkRoster(roster, now) {
  const names = roster.text.split("\n").filter((name) => name.trim());
  const edit = (changes) => editing.set({ roster: { ...roster, ...changes } });
  const remark = (key, details) => h("p", { class: "finding warning" }, say(`roster-page.${key}`, details));
  const dropRepeats = () => {
    const keys = (list) => list.map((name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase());
    const seen = new Set(keys(roster.entered));
    const once = names.filter((name) => seen.size < seen.add(keys([name])[0]).size);
    edit({
      text: once.join("\n"),
      entered: [],
      duplicates: roster.duplicates.filter((group) => new Set(keys(group)).size > 1),
    });
  };
  const [[first]] = roundChoices(now);
  const round = roster.round ?? first;
  return [
    roster.columns.length > 0 && hint(say("roster-page.columns", { text: roster.columns.join(", ") })),
    roster.skipped.map((line) => hint(say("roster-page.skipped", line))),
    roster.duplicates.slice(0, MOST_REMARKS).map((group) => remark("duplicate", { text: group.join(", ") })),
    roster.entered.length > 0 &&
      remark("entered", { text: roster.entered.slice(0, MOST_REMARKS).join(", ") }),
    roster.duplicates.length + roster.entered.length > 0 &&
      row(action(say("roster-page.drop-repeats"), dropRepeats)),
    h(
      "label",
      { key: "names", class: "field" },
      say("roster-page.check"),
      h("textarea", { rows: 10, value: roster.text, oninput: (event) => edit({ text: event.target.value }) }),
    ),
    select(say("tournament.first-round"), roundChoices(now), round, (chosen) => edit({ round: chosen })),
    row(
      action(say("page.back"), () => editing.set({ roster: null })),
      action(
        say("roster-page.add", { count: names.length }),
        () => organise("files/entries", { names, round }, () => editing.set({ roster: null })),
        "main",
      ),
    ),
  ];
}

export function entries(now) {
  const pick = [
    form(
      ({ names }) => preview(new Blob([names])),
      h(
        "label",
        { class: "field" },
        say("roster-page.paste"),
        h("textarea", { name: "names", rows: 3, required: true }),
      ),
      submitButton(say("roster-page.read")),
    ),
    filePicker(say("roster-page.upload"), preview),
  ];
  return section(
    `${say("roster-page.title")}: ${say("tournament.entrants", { count: now.entrants })}`,
    editing.roster ? checkRoster(editing.roster, now) : pick,
  );
}

function entrant(one, now) {
  const { entry, heat } = one;
  const set = (name) => (value) =>
    value !== "" &&
    organise("tournament/entry", { entry, [name]: value }, () => editing.set({ swapping: null }));
  const movable = now.open.some(([id]) => id === heat?.id);
  const choose = ["", say("tournament.choose")];
  const heats = now.open.map(([id, number]) => [id, say("tournament.heat", { number })]);
  const { swapping } = editing;
  return h(
    "article",
    { key: entry, class: "tile stack" },
    h("h3", {}, entrantName(one.name)),
    hint(whereabouts(one, venueNames())),
    toggle(say("tournament.absent"), one.absent, set("absent")),
    movable && select(say("tournament.move-to"), heats, heat.id, set("heat")),
    movable &&
      row(
        swapping && swapping.entry !== entry
          ? action(
              say("tournament.swap-with", { text: swapping.name }),
              () => set("swap")(swapping.entry),
              "main",
            )
          : action(say("tournament.swap"), () => editing.set({ swapping: swapping ? null : one })),
      ),
    (!heat || (movable && heat.round === 1)) &&
      select(say("tournament.first-round"), [choose, ...roundChoices(now)], "", set("round")),
  );
}

export function entrants(now) {
  return section(
    say("tournament.find"),
    field(say("tournament.player"), {
      type: "search",
      oninput: (event) => look({ name: event.target.value }),
    }),
    editing.swapping &&
      h("p", { class: "finding" }, say("tournament.swapping", { text: editing.swapping.name })),
    now.found.map((one) => entrant(one, now)),
  );
}
