// Putting right a seat's counters, or one card of the last showdown.

import { cardGrid, miniCard } from "../../lib/cards.js";
import { hint } from "../../lib/controls.js";
import { pips } from "../../lib/counters.js";
import { classes, h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { move } from "../../lib/live-table.js";
import { variantOf } from "../../lib/variants.js";
import { shortNames } from "../../lib/words.js";
import { isScorer, mySeat, speaksFor } from "../role.js";
import { nameOf, tableSay, view } from "../view.js";

export function countersSheet({ state, close }) {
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
        tableSay("play.less", { seat }),
        send(fines ? `fine ${seat}` : `adjust ${seat} -1`),
        counters === 0,
      ),
      pips(state.seats[seat - 1]),
      iconButton("plus", tableSay("play.more", { seat }), send(`adjust ${seat} +1`)),
    );
  return {
    title: tableSay("play.counters"),
    contents: [fines && hint(tableSay("play.fine-hint")), h("ul", {}, state.seats.map(line))],
  };
}

export function correctSheet({ state, close }) {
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
        onclick: () => view.set({ correcting: { hand, seat } }),
      },
      h("span", { class: "name" }, labels[seat - 1]),
      result.cards[seat] && miniCard(result.cards[seat], variantOf(state)),
    );
  const onPick = async (token) => (await move(`correct ${chosen}=${token}`)) && close();
  return {
    title: tableSay("play.correct-title", { number: hand }),
    contents: [
      h(
        "div",
        { class: "rows some" },
        state.seats.filter(({ seat }) => result.players.includes(seat)).map(seatButton),
      ),
      h(
        "p",
        { class: "prompt" },
        chosen ? tableSay("play.card-of", { seat: chosen }) : tableSay("play.correct-hint"),
      ),
      h(
        "fieldset",
        { disabled: !chosen },
        cardGrid(state, {
          exhausted: state.exhausted_last_hand,
          current: result.cards[chosen],
          onPick,
        }),
      ),
    ],
  };
}
