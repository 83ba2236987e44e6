// The buttons and the knob that this build has, each labelled as its lid would be.

import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { say } from "../lib/words.js";
import { pushButton, turnKnob } from "./presses.js";

const CARD_BUTTONS = ["XI", "XII", "XIII", "XIIII", "XV"];
const RIM = 43.2; // from the middle, in percent of the lid's width

// The style that puts something on the rim, so many turns anticlockwise from the front.
export function onTheRim(turns) {
  const angle = 2 * Math.PI * turns;
  return { left: `${50 + RIM * Math.sin(angle)}%`, top: `${50 + RIM * Math.cos(angle)}%` };
}

export function lidControls(pressed) {
  const seats = page.buttons.filter((name) => name.startsWith("seat-"));
  const dome = (name) => pushButton(name, pressed, { class: `dome ${name}` }, say(`box.control.${name}`));
  const seat = (name, place) =>
    pushButton(name, pressed, {
      class: "dome seat-button",
      style: onTheRim(place / seats.length),
      "aria-label": say("box.seat-button", { number: place + 1 }),
    });
  return [
    ["sto", "passo", "undo"].map(dome),
    page.buttons.includes("knob") && knob(pressed),
    seats.map(seat),
  ];
}

export function cardButtons(pressed) {
  const fitted = CARD_BUTTONS.filter((name) => page.buttons.includes(name));
  return fitted.map((name) => pushButton(name, pressed, { class: "dome" }, name));
}

function knob(pressed) {
  const turn = (way, steps, arrow) =>
    h(
      "button",
      {
        type: "button",
        class: `turn ${way}`,
        "aria-label": say(`box.knob-${way}`),
        onclick: () => turnKnob(steps),
      },
      arrow,
    );
  return [
    turn("back", -1, "‹"),
    pushButton("knob", pressed, { class: "dome knob", "aria-label": say("box.control.knob") }),
    turn("on", 1, "›"),
  ];
}
