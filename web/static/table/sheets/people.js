// Players coming and going in mid-game, and putting their names and seats right.

import { field, form, hint, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { isUnnamed } from "../../lib/labels.js";
import { act, move } from "../../lib/live-table.js";
import { say, wording } from "../../lib/words.js";
import { evening } from "../evening.js";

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
  return h(
    "li",
    {},
    // Not the live value, which another phone's move would put back under the typist's thumb.
    h("input", {
      key: player.name,
      defaultValue: name,
      placeholder: nameOf(seat),
      "aria-label": say("people.name", { number }),
      autocomplete: "off",
      disabled: Boolean(state.heat),
      onchange: ({ target }) => target.value.trim() && act("name", { seat, name: target.value }),
    }),
    iconButton("earlier", say("setup.up", { number }), swapWithNext(seat - 1), !can("seats") || seat === 1),
    iconButton(
      "later",
      say("setup.down", { number }),
      swapWithNext(seat),
      !can("seats") || seat === state.seats.length,
    ),
    iconButton(
      "leave",
      say("people.leave", { seat }),
      () => move(`leave ${seat}`),
      !can("leave") || player.left,
    ),
  );
}

function latecomer(state) {
  const { nameOf } = wording(state);
  if (state.phase === "over" || state.heat) return null;
  if (!state.legal.includes("join")) return hint(say("people.wait"));
  const seats = state.seats.map(({ seat }) => h("option", { value: String(seat + 1) }, nameOf(seat)));
  return form(
    ({ name, seat }) => move(`join ${seat} ${name}`),
    field(say("people.latecomer"), { name: "name", list: "regulars", autocapitalize: "words" }),
    h(
      "datalist",
      { id: "regulars" },
      evening.value?.regulars.map((name) => h("option", {}, name)),
    ),
    h("label", { class: "field" }, say("people.after"), h("select", { name: "seat" }, seats.reverse())),
    hint(say("people.terms")),
    submitButton(say("people.let-in"), "main"),
  );
}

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
      hint(say("people.hint")),
      latecomer(state),
    ],
  };
}
