// Pointing the ring at the players.

import { select, slider, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { preferences, setter } from "../../lib/preferences.js";
import { rotationControl } from "../../lib/rotation-control.js";
import { wording } from "../../lib/words.js";

/** @param {SheetGiven} given */
export function ringSheet({ state }) {
  const { say, nameOf } = wording(state);
  const now = preferences(state);
  const aim = say("ring.rotation", { seat: 1 });
  const spreads = [0, 1, 2].map((spread) => [spread, say(`ring.spread-${spread}`)]);
  const seats = state.seats.map(({ seat }) => [seat, nameOf(seat)]);
  return {
    title: say("menu.ring"),
    contents: [
      h("p", { class: "field" }, aim),
      rotationControl(state, aim),
      select(say("ring.spread"), spreads, now.spread, setter("spread")),
      now.spread > 0 && seats.length > 0 && select(say("ring.head"), seats, now.head, setter("head")),
      h("p", { class: "field" }, say("ring.brightness")),
      slider(say("ring.brightness"), 5, 100, now.brightness ?? page.brightness, setter("brightness")),
      toggle(say("ring.calm"), now.calm, setter("calm")),
    ],
  };
}
