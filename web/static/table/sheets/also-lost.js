// Adding a loser to the last showdown, after it has closed.

import { item } from "../../lib/controls.js";
import { wording } from "../../lib/words.js";
import { alsoLost, reportLoss } from "../seat-taps.js";

// `data` has the `hand`.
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
