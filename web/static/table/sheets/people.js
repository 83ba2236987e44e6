// Players coming and going in mid-game, and putting their names and seats right.

import { newcomer, renameSeat } from "../../club/who-is-meant.js";
import { field, form, hint, submitButton } from "../../lib/controls.js";
import { askWhich } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { isUnnamed } from "../../lib/labels.js";
import { move } from "../../lib/live-table.js";
import { say, wording } from "../../lib/words.js";
import { evening } from "../evening.js";

/** @param {State} state */
function playerRow(state, player) {
  const { say, nameOf } = wording(state);
  const { seat } = player;
  const swapWithNext = (first) => () => {
    const order = state.seats.map((other) => other.seat);
    order.splice(first - 1, 2, first + 1, first);
    move(`seats ${order.join(" ")}`);
  };
  const name = isUnnamed(player) ? "" : player.name;
  const can = (verb) => state.legal.includes(verb);
  const number = seat;
  const go = async () => {
    const choices = ["withdraw", "leave"].map((verb) => [verb, say(`people.${verb}-stake`)]);
    const verb = can("withdraw") ? await askWhich(say("people.leave", { seat }), choices) : "leave";
    if (verb) move(`${verb} ${seat}`);
  };
  const rename = async ({ target }) => {
    const typed = target.value;
    target.value = name; // until the table says otherwise
    if (typed.trim()) await renameSeat(seat, typed, nameOf(seat));
  };
  return h(
    "li",
    {},
    // Not the live value, which another phone's move would put back under the typist's thumb.
    h("input", {
      key: player.name,
      defaultValue: name,
      style: { "--letters": name.length },
      placeholder: nameOf(seat),
      "aria-label": say("people.name", { number }),
      autocomplete: "off",
      disabled: Boolean(state.heat),
      onchange: rename,
    }),
    h(
      "div",
      { class: "seat-tools" },
      iconButton("earlier", say("setup.up", { number }), swapWithNext(seat - 1), !can("seats") || seat === 1),
      iconButton(
        "later",
        say("setup.down", { number }),
        swapWithNext(seat),
        !can("seats") || seat === state.seats.length,
      ),
      iconButton("leave", say("people.leave", { seat }), go, !can("leave") || player.left),
    ),
  );
}

/** @param {State} state */
function latecomer(state) {
  const { nameOf } = wording(state);
  if (state.phase === "over" || state.heat) return null;
  if (!state.legal.includes("join")) return hint(say("people.wait"));
  const seats = state.seats.map(({ seat }) => h("option", { value: String(seat + 1) }, nameOf(seat)));
  const isAbsent = ({ name }) => !state.seats.some((player) => player.name === name && !player.left);
  const absent = evening.value?.regulars.filter(isAbsent) ?? [];
  const letIn = async ({ name, seat }) => {
    const person = name.trim() ? await newcomer(name, { inTheGame: true }) : { handle: "" };
    return person && move(`join ${seat} ${person.handle}`);
  };
  return form(
    letIn,
    field(say("people.latecomer"), { name: "name", list: "regulars", autocapitalize: "words" }),
    h(
      "datalist",
      { id: "regulars" },
      absent.map(({ name }) => h("option", { value: name })),
    ),
    h("label", { class: "field" }, say("people.after"), h("select", { name: "seat" }, seats.reverse())),
    hint(say("people.terms")),
    submitButton(say("people.let-in"), "main"),
  );
}

/** @param {SheetGiven} given */
export function peopleSheet({ state }) {
  if (!state.night) return null;
  return {
    title: say("people.title"),
    contents: [
      h(
        "ol",
        { class: "names" },
        state.seats.map((player) => playerRow(state, player)),
      ),
      hint(say(state.legal.includes("withdraw") ? "people.withdraw-hint" : "people.hint")),
      latecomer(state),
    ],
  };
}
