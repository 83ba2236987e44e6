// Sheets that list the seats, for one to be picked.

import { item, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { move } from "../../lib/live-table.js";
import { say, wording } from "../../lib/words.js";
import { alsoLost, reportLoss } from "../seat-taps.js";
import { keepScore, takeSeat } from "../take-role.js";

// Changes for whom this phone speaks.
/** @param {SheetGiven} given */
export function roleSheet({ state, role }) {
  const { nameOf } = wording(state);
  const seatItem = ({ seat }) => {
    const taken = seat !== role.seat && state.table.phones[seat - 1];
    return item([nameOf(seat), taken && h("small", {}, say("role.taken"))], () => takeSeat(seat), {
      "aria-pressed": String(seat === role.seat),
    });
  };
  return {
    title: say("role.title"),
    contents: [
      toggle(say("role.keep-score"), role.scorer, keepScore),
      state.seats.map(seatItem),
      role.seat && item(say("role.leave"), () => takeSeat(null)),
    ],
  };
}

// Catches up with a table that has gone on speaking.
/** @param {SheetGiven} given */
export function turnSheet({ state, close }) {
  if (!state.legal.includes("turn")) return null;
  const { nameOf } = wording(state);
  const line = ({ seat }) =>
    item(nameOf(seat), async () => (await move(`turn ${seat}`)) && close(), { "data-seat": seat });
  return {
    title: say("play.turn-title"),
    contents: state.seats.filter(({ counters }) => counters).map(line),
  };
}

// Adds a loser to the last showdown, after it has closed. `data` has the `hand`.
/** @param {SheetGiven} given */
export function alsoLostSheet({ state, role, data, close }) {
  const seats = alsoLost(state, role);
  if (!seats.length || state.showdown.hand !== data.hand) return null;
  const { say, nameOf } = wording(state);
  const add = (seat) => async () => (await reportLoss(state, seat, data.hand)) && close();
  return {
    title: say("play.also-lost-title", { number: data.hand }),
    contents: seats.map((seat) => item(nameOf(seat), add(seat), { "data-seat": seat })),
  };
}
