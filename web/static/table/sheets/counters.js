// Putting a seat's counters right, and giving two Fools theirs.

import { pips } from "../../lib/cards-and-counters.js";
import { hint, item } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { move } from "../../lib/live-table.js";
import { wording } from "../../lib/words.js";

/** @param {SheetGiven} given */
export function countersSheet({ state, close }) {
  if (!state.legal.includes("adjust")) return null;
  const { say, nameOf } = wording(state);
  const send = (text) => async () => (await move(text)) && close();
  const line = (player) => {
    const { seat, counters } = player;
    return h(
      "li",
      { class: "stepper" },
      h("span", {}, nameOf(seat)),
      iconButton("minus", say("play.less", { seat }), send(`adjust ${seat} -1`), counters === 0),
      pips(player),
      iconButton("plus", say("play.more", { seat }), send(`adjust ${seat} +1`)),
    );
  };
  return {
    title: say("play.counters"),
    contents: [hint(say("play.counters-hint")), h("ul", {}, state.seats.map(line))],
  };
}

// It stays open, since there are two to tap.
/** @param {SheetGiven} given */
export function gainSheet({ state }) {
  if (!state.legal.includes("gain")) return null;
  const { say, nameOf } = wording(state);
  const line = (player) =>
    item([h("span", {}, nameOf(player.seat)), pips(player)], () => move(`gain ${player.seat}`));
  return {
    title: say("menu.gain"),
    contents: [hint(say("menu.gain-hint")), state.seats.filter(({ counters }) => counters).map(line)],
  };
}
