// Catching up with a table that has gone on speaking.

import { item } from "../../lib/controls.js";
import { move } from "../../lib/live-table.js";
import { say, wording } from "../../lib/words.js";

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
