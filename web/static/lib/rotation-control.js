// Turning the ring until it points at the first seat.

import { slider } from "./controls.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { preferences, setter } from "./preferences.js";
import { say } from "./words.js";

const TURN_DEGREES = 6;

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
