// Pointing the ring at the players.

import { select, slider, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { preferences, setter } from "../../lib/preferences.js";
import { rotationControl } from "../../lib/rotation-control.js";
import { nameOf, tableSay } from "../view.js";

export function ringSheet({ state }) {
  const now = preferences(state);
  const aim = tableSay("ring.rotation", { seat: 1 });
  const spreads = [0, 1, 2].map((spread) => [spread, tableSay(`ring.spread-${spread}`)]);
  const seats = state.seats.map(({ seat }) => [seat, nameOf(seat)]);
  return {
    title: tableSay("menu.ring"),
    contents: [
      h("p", { class: "field" }, aim),
      rotationControl(state, aim),
      select(tableSay("ring.spread"), spreads, now.spread, setter("spread")),
      now.spread > 0 && seats.length > 0 && select(tableSay("ring.head"), seats, now.head, setter("head")),
      h("p", { class: "field" }, tableSay("ring.brightness")),
      slider(tableSay("ring.brightness"), 5, 100, now.brightness ?? page.brightness, setter("brightness")),
      toggle(tableSay("ring.calm"), now.calm, setter("calm")),
    ],
  };
}
