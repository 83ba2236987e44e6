// Typing in a game that was played on paper, and correcting its finishing order.

import { field, form, hint, item, section, submitButton } from "../lib/controls.js";
import { currencyField, unitMeant } from "../lib/currency.js";
import { askForm } from "../lib/dialog.js";
import { classes, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { store } from "../lib/page.js";
import { look } from "../lib/requests.js";
import { say } from "../lib/words.js";
import { partyName } from "./accounts.js";
import { correct } from "./corrections.js";
import { today } from "./titles.js";
import { newcomer } from "./who-is-meant.js";

// Each has a `name` and a `place`, and a `player` if they are known. They stay for the next game.
const typed = store({ seats: [] });

export const placeName = (number) => (number ? say("paper.place", { number }) : "");

function placeChoice(name, place, count, props) {
  const option = (value) =>
    h("option", { value: String(value), selected: value === (place ?? 0) }, optionName(value));
  const optionName = (value) => (value === 1 ? say("paper.won") : placeName(value) || "–");
  const label = say("paper.place-of", { text: name });
  return h(
    "select",
    { "aria-label": label, ...props },
    Array.from({ length: count + 1 }, (_, n) => option(n)),
  );
}

function seat({ player, name }) {
  typed.set({ seats: [...typed.seats, { player, name, place: null }] });
}

function unseat(one) {
  typed.set({ seats: typed.seats.filter((other) => other !== one) });
}

async function seatByName({ name }) {
  const person = await newcomer(name, { present: typed.seats });
  if (person) seat(person);
  return person;
}

function seatLine(one, _, seats) {
  const onchange = ({ target }) =>
    typed.set({
      seats: seats.map((it) => (it === one ? { ...it, place: Number(target.value) || null } : it)),
    });
  return h(
    "li",
    { key: one.name },
    h("span", {}, one.name),
    placeChoice(one.name, one.place, seats.length, { value: String(one.place ?? 0), onchange }),
    iconButton("close", say("paper.remove", { text: one.name }), () => unseat(one)),
  );
}

async function save(fields) {
  const unit = await unitMeant(fields.stake, fields.unit);
  if (!unit || !(await correct("paper", { ...fields, unit, seats: typed.seats }))) return;
  // Whoever was new is somebody now.
  const { people } = (await look("/ui/club/people")) ?? { people: [] };
  const known = ({ player, name }) =>
    people.find((one) => (player ? one.player === player : one.name === name));
  typed.set({ seats: typed.seats.map(known).filter(Boolean) });
}

export function paperPage({ regulars, unit }, date) {
  const { seats } = typed;
  // A chip stays where it is once picked, so that the others do not move under the finger.
  const chip = (one) => {
    const seated = seats.find(({ player }) => player === one.player);
    const props = {
      type: "button",
      class: classes("chip", seated && "done"),
      "aria-pressed": String(Boolean(seated)),
    };
    return h("button", { ...props, onclick: () => (seated ? unseat(seated) : seat(one)) }, one.name);
  };
  const inThisOrder = () => typed.set({ seats: seats.map((one, index) => ({ ...one, place: index + 1 })) });
  return [
    section(
      say("paper.title"),
      hint(say("paper.hint")),
      h("div", { class: "chips" }, regulars.map(chip)),
      form(
        seatByName,
        field(say("paper.name"), { name: "name", required: true, autocapitalize: "words" }),
        submitButton(say("paper.add")),
      ),
    ),
    section(
      say("paper.result"),
      h("ul", { class: "ledger" }, seats.map(seatLine)),
      seats.length > 1 && item(say("paper.in-this-order"), inThisOrder),
      form(
        save,
        field(say("paper.date"), {
          name: "date",
          type: "date",
          required: true,
          max: today(),
          defaultValue: date || today(),
        }),
        field(say("setup.stake"), { name: "stake", inputmode: "decimal" }),
        currencyField(unit),
        submitButton(say("paper.save"), "main"),
      ),
    ),
  ];
}

export async function correctOrder({ id, seats }) {
  const line = (one) =>
    h(
      "li",
      {},
      h("span", {}, partyName(one)),
      placeChoice(partyName(one), one.place, seats.length, { name: String(one.entrant) }),
    );
  const fields = await askForm(
    say("mend.order"),
    say("mend.next"),
    h("ul", { class: "ledger" }, seats.map(line)),
  );
  if (fields)
    await correct("order", { game: id, places: seats.map((one) => Number(fields[one.entrant]) || null) });
}
