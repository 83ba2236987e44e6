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
import { store } from "../lib/store.js";
import { heatName, say } from "../lib/words.js";
import { entrantName, heatCard, roundFacts } from "./heats.js";
import { look, organise, venueList, venueNames } from "./organising.js";

// The result that is being entered, and the choices for the next draw.
const editing = store({ deciding: null, leftOut: [], anyBox: true });

function venueChoices() {
  const able = venueList.value.venues.filter(({ needs_update }) => !needs_update);
  return [["here", say("tournament.here")], ...able.map(({ id, name }) => [id, name])];
}

function confirmHeats(heats) {
  return organise("tournament/confirm", {
    seen: Object.fromEntries(heats.map(({ id, seen }) => [id, seen])),
  });
}

// The hub answers with what would change in a later round, and waits to have that agreed.
async function decide(decision) {
  const answer = await organise("tournament/result", decision);
  if (answer)
    editing.set({ deciding: answer.changes.length ? { ...decision, agreed: answer.changes } : null });
}

function resultForm(heat, { order = [], agreed }) {
  const back = action(say("page.back"), () => editing.set({ deciding: null }));
  if (agreed) {
    return [
      h("p", { role: "alert" }, say("tournament.changes")),
      agreed.map((text) => h("p", { class: "finding warning" }, text)),
      row(
        back,
        action(say("tournament.agree"), () => decide(editing.deciding), "main"),
      ),
    ];
  }
  const chip = ({ entry, name }) => {
    const place = order.indexOf(entry) + 1;
    const onclick = () =>
      editing.set({
        deciding: { heat: heat.id, order: place ? order.slice(0, place - 1) : [...order, entry] },
      });
    return h(
      "button",
      { type: "button", class: classes("chip", place && "done"), onclick },
      place > 0 && `${place}° `,
      entrantName(name),
    );
  };
  return [
    hint(say("tournament.tap-in-order", { number: heat.advance })),
    h("div", { class: "chips" }, heat.players.map(chip)),
    row(
      back,
      action(say("tournament.save-result"), () => decide(editing.deciding), "main"),
    ),
  ];
}

function heatTools(heat) {
  if (editing.deciding?.heat === heat.id) return resultForm(heat, editing.deciding);
  const unplayed = ["drawn", "queued", "called"].includes(heat.status);
  const sendTo = (venue) => venue && organise("tournament/send", { heat: heat.id, venues: [venue] });
  const venues = venueChoices();
  const label = heat.status === "confirmed" ? "tournament.correct-result" : "tournament.enter-result";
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
    const asking = editing.deciding?.heat === heat.id && editing.deciding.agreed;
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
      asking
        ? resultForm(heat, editing.deciding)
        : row(
            heat.reported.length > 0 && action(say("tournament.as-played"), settle(true)),
            ["confirmed", "withdrawn"].includes(heat.status) &&
              action(say("tournament.as-decided"), settle(false)),
          ),
    );
  };
  return now.disputed.map(dispute);
}

export function nextRound(now) {
  const last = now.rounds.slice(-1)[0];
  if (now.champion !== null || !now.due || last?.confirmed < last?.heats) return null;
  const { table_size } = now.plan;
  const numbers = { type: "number", min: 1, required: true };
  const draw = async (fields) => {
    await organise("tournament/draw", { advance: Number(fields.advance), table_size: Number(fields.size) });
    look({ round: 0, from: 0 });
  };
  return section(
    say("tournament.next-round", { number: now.rounds.length + 1 }),
    hint(say("tournament.due", { number: now.due })),
    form(
      draw,
      field(say("tournament.table-size"), { ...numbers, name: "size", defaultValue: String(table_size) }),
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
  const left = editing.leftOut;
  const choices = venueChoices();
  const choice = ([id, name]) =>
    toggle(name, !left.includes(id), (wanted) =>
      editing.set({ leftOut: wanted ? left.filter((other) => other !== id) : [...left, id] }),
    );
  const venues = choices.map(([id]) => id).filter((id) => !left.includes(id));
  const linked = ["here", ...venueList.value.venues.filter((venue) => venue.linked).map(({ id }) => id)];
  const any_box = editing.anyBox;
  const outdated = venueList.value.venues.filter(({ needs_update }) => needs_update);
  return [
    outdated.map(({ name }) => h("p", { class: "finding warning" }, `${name}: ${say("boxes.needs-update")}`)),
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

export function round(now) {
  if (!now.round) return null;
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
  const callOff = () => confirm(say("tournament.call-off-check")) && organise("tournament/call-off");
  return h(
    "section",
    { class: "wide stack" },
    h("h2", {}, say("tournament.round", { number: now.round })),
    hint(roundFacts(facts)),
    h(
      "div",
      { class: "chips" },
      now.rounds.length > 1 &&
        now.rounds.map((_, index) =>
          tab(say("tournament.round", { number: index + 1 }), index + 1 === now.round, {
            round: index + 1,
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
      now.heats.map((heat) => heatCard(heat, venueNames(), heatTools(heat))),
    ),
    row(
      linkItem(say("tournament.print"), `/seating?round=${now.round}`),
      isLast &&
        now.open.length > 0 &&
        item(say("tournament.undo-draw"), () => organise("tournament/undo-draw")),
      isLast && facts.confirmed < facts.heats && item(say("tournament.call-off"), callOff),
    ),
  );
}
