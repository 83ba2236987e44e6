// One entrant's corrections: a no-show, a new name, a move, a swap, a second entry, or removal.

import {
  action,
  field,
  fold,
  form,
  hint,
  row,
  section,
  select,
  submitButton,
  toggle,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { store } from "../lib/page.js";
import { say } from "../lib/words.js";
import { entrantName, whereabouts } from "./heats.js";
import { look, organise, venueName, venueNames } from "./organising.js";

const FINAL = 99;

// The entrant who waits for a second to be found, and whether that is to `swap` or as `same_as`.
const editing = store({ pairing: null });

const tool = (label, onclick) => row(action(label, onclick));

export function roundChoices(now) {
  const first = Math.max(now.plan.qualifying ? 2 : 1, now.rounds.length);
  const numbered = [0, 1, 2, 3].map((later) => [
    first + later,
    say("tournament.round", { number: first + later }),
  ]);
  return [...numbered, [FINAL, say("tournament.final")]];
}

export function origin({ venue, heat }) {
  if (!venue) return say("roster-page.title");
  return `${venueName(venue)} · ${say("tournament.heat", { number: heat })}`;
}

function entrant(one, now) {
  const { entry, heat } = one;
  const set = (name) => (value) =>
    value !== "" &&
    organise("tournament/entry", { entry, [name]: value }, () => editing.set({ pairing: null }));
  const movable = now.open.some(([id]) => id === heat?.id);
  const seatless = now.unseated.some((other) => other.entry === entry);
  const choose = ["", say("tournament.choose")];
  const heats = now.open.map(([id, number]) => [id, say("tournament.heat", { number })]);
  const { pairing } = editing;
  const pair = (how, begin, finish) =>
    pairing?.how === how && pairing.entry !== entry
      ? row(action(say(finish, { text: pairing.name }), () => set(how)(pairing.entry), "main"))
      : tool(say(begin), () => editing.set({ pairing: pairing ? null : { ...one, how } }));
  return h(
    "article",
    { key: entry, class: "tile stack" },
    h("h3", {}, entrantName(one.name)),
    hint(whereabouts(one, { ...now, venues: venueNames() })),
    one.entries.map((made) => [
      (made.venue || one.entries.length > 1) && hint(origin(made)),
      one.entries.length > 1 &&
        tool(say("tournament.part"), () =>
          organise("tournament/entry", { entry: made.entry, same_as: made.entry }),
        ),
    ]),
    toggle(say("tournament.absent"), one.absent, set("absent")),
    (movable || (seatless && heats.length > 0)) &&
      select(
        say("tournament.move-to"),
        movable ? heats : [choose, ...heats],
        movable ? heat.id : "",
        set("heat"),
      ),
    movable && pair("swap", "tournament.swap", "tournament.swap-with"),
    now.plan.qualifying && pair("same_as", "tournament.join", "tournament.same-as"),
    now.champion === null &&
      select(say("tournament.first-round"), [choose, ...roundChoices(now)], "", set("round")),
    fold(
      say("tournament.rename"),
      form(
        ({ name }) => void set("name")(name),
        field(say("tournament.new-name"), { name: "name", defaultValue: one.name, required: true }),
        submitButton(say("tournament.rename")),
      ),
    ),
    (!heat || movable) && tool(say("tournament.remove"), () => set("remove")(true)),
  );
}

export function entrants(now) {
  const { pairing } = editing;
  return [
    field(say("tournament.player"), {
      type: "search",
      oninput: (event) => look({ name: event.target.value }),
    }),
    pairing &&
      h(
        "p",
        { class: "finding" },
        say(pairing.how === "swap" ? "tournament.swapping" : "tournament.joining", { text: pairing.name }),
      ),
    now.found.map((one) => entrant(one, now)),
  ];
}

export function unseated(now) {
  return (
    now.unseated.length > 0 &&
    now.champion === null &&
    section(
      say("tournament.unseated"),
      hint(say("tournament.unseated-hint")),
      now.unseated.map((one) => entrant(one, now)),
    )
  );
}
