// A fine, or putting a seat's counters right.

import { action, hint } from "../../lib/controls.js";
import { pips } from "../../lib/counters.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { move } from "../../lib/live-table.js";
import { wording } from "../../lib/words.js";

export function countersSheet({ state, close }) {
  if (!state.legal.includes("adjust")) return null;
  const { say, nameOf } = wording(state);
  const send = (text) => async () => (await move(text)) && close();
  const line = (player) => {
    const { seat, counters } = player;
    const fine = {
      "aria-label": say("play.fine-for", { seat }),
      disabled: !counters || !state.legal.includes("fine"),
    };
    return h(
      "li",
      { class: "stepper" },
      h("span", {}, nameOf(seat)),
      action(say("play.fine"), send(`fine ${seat}`), "", fine),
      iconButton("minus", say("play.less", { seat }), send(`adjust ${seat} -1`), counters === 0),
      pips(player),
      iconButton("plus", say("play.more", { seat }), send(`adjust ${seat} +1`)),
    );
  };
  return {
    title: say("play.counters"),
    contents: [hint(say("play.fine-hint")), h("ul", {}, state.seats.map(line))],
  };
}
