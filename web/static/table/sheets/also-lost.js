// Adding a loser to the last showdown, after it has closed.

import { wording } from "../../lib/words.js";
import { alsoLost, reportLoss } from "../seat-taps.js";
import { seatItem } from "./seat-item.js";

// `data` has the `hand`.
export function alsoLostSheet({ state, role, data, close }) {
  const seats = alsoLost(state, role);
  if (!seats.length || state.showdown.hand !== data.hand) return null;
  const add = (seat) => async () => (await reportLoss(state, seat, data.hand)) && close();
  return {
    title: wording(state).say("play.also-lost-title", { number: data.hand }),
    contents: seats.map((seat) => seatItem(state, seat, add(seat))),
  };
}
