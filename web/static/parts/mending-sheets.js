// Putting right a seat's counters, or one card of the last showdown.

import { hint } from "../controls.js";
import { classes, h } from "../dom.js";
import { cardGrid, iconButton, miniCard, pips } from "../faces.js";
import { move } from "../link.js";
import { isScorer, mySeat, speaksFor } from "../role.js";
import { change, view } from "../view.js";
import { nameOf, say, shortNames } from "../words.js";

export function countersSheet(state, close) {
  if (!state.legal.includes("adjust")) return null;
  const send = (text) => async () => (await move(text)) && close();
  // With no words being entered, this is the only way to say that a Hunter or a Cat was shown.
  const fines = !state.table.tracking && state.legal.includes("fine");
  const line = ({ seat, counters }) =>
    h(
      "li",
      { class: "stepper" },
      h("span", {}, nameOf(seat)),
      iconButton(
        "minus",
        say("play.less", { seat }),
        send(fines ? `fine ${seat}` : `adjust ${seat} -1`),
        counters === 0,
      ),
      pips(state.seats[seat - 1]),
      iconButton("plus", say("play.more", { seat }), send(`adjust ${seat} +1`)),
    );
  return {
    title: say("play.counters"),
    contents: [fines && hint(say("play.fine-hint")), h("ul", {}, state.seats.map(line))],
  };
}

export function correctSheet(state, close) {
  const { result } = state;
  const { hand } = view.correcting;
  if (result?.hand !== hand || !state.legal.includes("correct")) return null;
  const chosen = view.correcting.seat ?? (isScorer(state) ? null : mySeat(state));
  const labels = shortNames(state.seats, 7);
  const seatButton = ({ seat }) =>
    h(
      "button",
      {
        type: "button",
        class: classes("seat", seat === chosen && "chosen"),
        "data-seat": seat,
        title: nameOf(seat),
        disabled: mySeat(state) !== null && !speaksFor(state, seat),
        onclick: () => change({ correcting: { hand, seat } }),
      },
      h("span", { class: "name" }, labels[seat - 1]),
      result.cards[seat] && miniCard(result.cards[seat]),
    );
  const onPick = async (token) => (await move(`correct ${chosen}=${token}`)) && close();
  return {
    title: say("play.correct-title", { number: hand }),
    contents: [
      h(
        "div",
        { class: "rows some" },
        state.seats.filter(({ seat }) => result.players.includes(seat)).map(seatButton),
      ),
      h("p", { class: "prompt" }, chosen ? say("play.card-of", { seat: chosen }) : say("play.correct-hint")),
      h(
        "fieldset",
        { disabled: !chosen },
        cardGrid(state.cards, {
          exhausted: state.exhausted_last_hand,
          current: result.cards[chosen],
          onPick,
        }),
      ),
    ],
  };
}
