// Drawing a round, sending it to the tables, and confirming or entering its results.

import {
  action,
  field,
  form,
  hint,
  item,
  linkItem,
  row,
  section,
  select,
  submitButton,
  toggle,
} from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { store } from "../lib/page.js";
import { variantNamed } from "../lib/variants.js";
import { heatName, say } from "../lib/words.js";
import { entrantName, heatCard, roundFacts } from "./heats.js";
import { look, organise, venueList, venueNames } from "./organising.js";

const MOST_HEATS_NAMED = 20;

// The result that is being entered, and the choices for the next draw.
const editing = store({ deciding: null, wanted: {}, anyBox: true });

function venueChoices() {
  return [["here", say("tournament.here")], ...venueList.value.venues.map(({ id, name }) => [id, name])];
}

function confirmHeats(heats) {
  return organise("tournament/confirm", {
    seen: Object.fromEntries(heats.map(({ id, seen }) => [id, seen])),
  });
}

const decide = (decision) => organise("tournament/result", decision, () => editing.set({ deciding: null }));

// Those who have been tapped come first, and the others follow as they stood.
function resultForm(heat, { order }) {
  const isPlaced = heat.players.some(({ place }) => place);
  const rank = ({ entry, place }) =>
    order.includes(entry) ? order.indexOf(entry) : order.length + (place ?? heat.players.length + 1);
  const chip = (player) => {
    const tapped = order.indexOf(player.entry);
    const place = 1 + heat.players.filter((other) => rank(other) < rank(player)).length;
    const onclick = () =>
      editing.set({
        deciding: { heat: heat.id, order: tapped < 0 ? [...order, player.entry] : order.slice(0, tapped) },
      });
    return h(
      "button",
      { type: "button", class: classes("chip", tapped >= 0 && "done"), onclick },
      (isPlaced || tapped >= 0) && `${place}° `,
      entrantName(player.name),
    );
  };
  return [
    hint(say(isPlaced ? "tournament.tap-to-correct" : "tournament.tap-in-order", { count: heat.advance })),
    h("div", { class: "chips" }, heat.players.map(chip)),
    row(
      action(say("page.back"), () => editing.set({ deciding: null })),
      action(say("tournament.save-result"), () => decide(editing.deciding), "main"),
    ),
    heat.walk_in && item(say("tournament.strike-out"), () => decide({ heat: heat.id, strike_out: true })),
  ];
}

function heatTools(heat) {
  if (editing.deciding?.heat === heat.id) return resultForm(heat, editing.deciding);
  const unplayed = ["drawn", "queued", "called"].includes(heat.status);
  const sendTo = (venue) => venue && organise("tournament/send", { heat: heat.id, venues: [venue] });
  const venues = venueChoices();
  const label = ["confirmed", "finished"].includes(heat.status)
    ? "tournament.correct-result"
    : "tournament.enter-result";
  return [
    unplayed &&
      venues.length > 1 &&
      select(
        say("tournament.play-at"),
        [["", say("tournament.choose")], ...venues],
        heat.venue ?? "",
        sendTo,
      ),
    row(
      heat.status === "finished" && action(say("tournament.confirm"), () => confirmHeats([heat]), "main"),
      action(say(label), () => editing.set({ deciding: { heat: heat.id, order: [] } })),
    ),
  ];
}

export function disputes(now) {
  const dispute = (heat) => {
    const settle = (as_played) => () => decide({ heat: heat.id, as_played });
    return h(
      "section",
      { class: "finding fault stack" },
      h("h2", {}, heatName(heat)),
      h(
        "p",
        {},
        say("tournament.disputed"),
        " ",
        heat.reported.length > 0 && say("tournament.reported", { text: heat.reported.join(", ") }),
      ),
      row(
        heat.reported.length > 0 && action(say("tournament.as-played"), settle(true)),
        ["confirmed", "withdrawn"].includes(heat.status) &&
          action(say("tournament.as-decided"), settle(false)),
      ),
    );
  };
  return now.disputed.map(dispute);
}

export function nextRound(now) {
  const { table_size } = now.plan;
  const isFinal = now.due <= table_size;
  const size = isFinal ? Math.max(table_size, now.due + now.title_holders) : table_size;
  const numbers = { type: "number", min: 1, required: true };
  const draw = async (fields) => {
    await organise("tournament/draw", { advance: Number(fields.advance), table_size: Number(fields.size) });
    look({ from: 0 });
  };
  return section(
    say(isFinal ? "tournament.draw-final" : "tournament.next-round", { number: now.rounds.length + 1 }),
    hint(say("tournament.due", { number: now.due })),
    now.title_holders > 0 && hint(say("tournament.title-holders", { number: now.title_holders })),
    form(
      draw,
      field(say("tournament.table-size"), {
        ...numbers,
        name: "size",
        max: variantNamed(now.plan.variant).players[1],
        defaultValue: String(size),
      }),
      field(say("tournament.advance"), {
        ...numbers,
        name: "advance",
        defaultValue: now.due > table_size && table_size > 3 ? "2" : "1",
      }),
      submitButton(say("tournament.draw"), "main"),
    ),
  );
}

function sending(now) {
  const linked = ["here", ...venueList.value.venues.filter((venue) => venue.linked).map(({ id }) => id)];
  // A final is played here, unless it is sent elsewhere by hand. A bar is done once the qualifying is.
  const choices = venueChoices().slice(0, now.rounds[now.round - 1].final ? 1 : undefined);
  const isWanted = (id) =>
    choices.length === 1 || (editing.wanted[id] ?? (!now.plan.qualifying || linked.includes(id)));
  const choice = ([id, name]) =>
    toggle(name, isWanted(id), (wanted) => editing.set({ wanted: { ...editing.wanted, [id]: wanted } }));
  const venues = choices.map(([id]) => id).filter(isWanted);
  const any_box = editing.anyBox;
  return [
    choices.length > 1 && h("div", { class: "tiles" }, choices.map(choice)),
    linked.filter((id) => venues.includes(id)).length > 1 &&
      toggle(
        say("tournament.any-box"),
        any_box,
        (anyBox) => editing.set({ anyBox }),
        say("tournament.any-box-more"),
      ),
    row(
      action(
        say("tournament.send", { count: now.drawn }),
        () => organise("tournament/send", { venues, any_box }),
        "main",
      ),
    ),
  ];
}

function keptApart({ except }) {
  if (!except.length) return hint(say("tournament.all-apart"));
  const numbers = except.length > MOST_HEATS_NAMED ? [...except.slice(0, MOST_HEATS_NAMED), "…"] : except;
  const text = numbers.join(", ");
  return h("p", { class: "finding warning" }, say("tournament.not-apart", { count: except.length, text }));
}

function together(heat) {
  const line = ({ group, names }) => hint(say("tournament.together", { group, text: names.join(", ") }));
  return heat.together.length > 0 && h("div", { class: "finding warning" }, heat.together.map(line));
}

export function round(now) {
  if (!now.heats.length) return null;
  const facts = now.rounds[now.round - 1];
  const isLast = now.round === now.rounds.length;
  const finished = now.heats.filter(({ status }) => status === "finished");
  const tab = (label, chosen, query) =>
    h(
      "button",
      {
        type: "button",
        class: classes("chip", chosen && "done"),
        "aria-pressed": String(chosen),
        onclick: () => look(query),
      },
      label,
    );
  const starts = Array.from(
    { length: Math.ceil(facts.heats / now.at_a_time) },
    (_, index) => index * now.at_a_time,
  );
  return h(
    "section",
    { class: "wide stack" },
    h("h2", {}, say(facts.final ? "tournament.final" : "tournament.round", { number: now.round })),
    hint(roundFacts(facts)),
    now.apart && keptApart(now.apart),
    h(
      "div",
      { class: "chips" },
      now.rounds.length > 1 &&
        now.rounds.map((_, index) =>
          tab(say("tournament.round", { number: index + 1 }), index + 1 === now.round, {
            round: index + 1 < now.rounds.length ? index + 1 : 0,
            from: 0,
          }),
        ),
      starts.length > 1 &&
        starts.map((from) =>
          tab(say("tournament.more-heats", { number: from + 1 }), from === now.from, { from }),
        ),
    ),
    h("div", { class: "stack" }, isLast && now.drawn > 0 && sending(now)),
    finished.length > 0 &&
      row(
        action(
          say("tournament.confirm-all", { count: finished.length }),
          () => confirmHeats(finished),
          "main",
        ),
      ),
    h(
      "div",
      { class: "tiles" },
      now.heats.map((heat) => heatCard(heat, venueNames(), together(heat), heatTools(heat))),
    ),
    row(
      linkItem(say("tournament.print"), `/seating?round=${now.round}`),
      isLast &&
        now.open.length === facts.heats &&
        item(say("tournament.undo-draw"), () => organise("tournament/undo-draw")),
      isLast &&
        facts.confirmed + now.drawn < facts.heats &&
        item(say("tournament.call-off"), () => organise("tournament/call-off")),
    ),
  );
}
