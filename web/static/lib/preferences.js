// A table's preferences, and the control that turns its ring.

import { slider } from "./controls.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { UI } from "./live-table.js";
import { redraw } from "./page.js";
import { request } from "./requests.js";
import { say } from "./words.js";

// A slider moves faster than the disk: send only its latest value, and show that meanwhile.
let unsent = {};
let sending = null;

/** @param {State} state */
export function preferences(state) {
  return { ...state.table, ...sending, ...unsent };
}

export function setter(name) {
  return async (value) => {
    unsent[name] = value;
    redraw();
    while (!sending && Object.keys(unsent).length) {
      [sending, unsent] = [unsent, {}];
      await request(`${UI}/preferences`, sending);
      sending = null;
    }
  };
}

const TURN_DEGREES = 6;

// Turns the ring until it points at the first seat.
export function rotationControl(state, label) {
  const { rotation } = preferences(state);
  const set = setter("rotation");
  const turn = (way, degrees) =>
    iconButton(way, say(`ring.${way}`), () => set((rotation + degrees + 360) % 360));
  return h(
    "div",
    { class: "stepper" },
    turn("clockwise", -TURN_DEGREES),
    slider(label, 0, 359, rotation, set),
    turn("anticlockwise", TURN_DEGREES),
  );
}
