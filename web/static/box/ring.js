// The ring, drawn from the frames that the LEDs' driver would be sent.

import { h } from "../lib/dom.js";
import { say } from "../lib/words.js";

// The lid is 280 across. Seat buttons stand between the ring and its edge.
const RADIUS = 94;
// A screen is far dimmer than an LED.
const EXPOSURE = 2;

// The front of the box is at the bottom, and places count anticlockwise.
function point(box, place, radius) {
  const angle = (2 * Math.PI * place) / box.frame.length;
  return [Math.sin(angle) * radius, Math.cos(angle) * radius].map((part) => part.toFixed(1));
}

function led(box, hex, index) {
  const [red, green, blue, white = 0] = hex.match(/../g).map((pair) => Number.parseInt(pair, 16));
  const light = [red, green, blue].map((value) => ((value + white) * EXPOSURE) / 255);
  const peak = Math.max(...light);
  const fill = `rgb(${light.map((part) => Math.round(255 * (part / Math.max(peak, 1)) ** (1 / 2.2)))})`;
  const [cx, cy] = point(box, box.places[index], RADIUS);
  const r = Math.min(6, (0.8 * Math.PI * RADIUS) / box.frame.length);
  return {
    glow: h("circle", { cx, cy, r: r * 1.9, fill, opacity: Math.min(peak, 1).toFixed(2) }),
    lens: h("circle", { cx, cy, r, fill, "data-light": hex }),
  };
}

export function ring(box, online) {
  const leds = box?.frame.map((hex, index) => led(box, hex, index)) ?? [];
  return h(
    "svg",
    { viewBox: "-140 -140 280 280", role: "img", "aria-label": say("box.ring"), class: !online && "adrift" },
    h("circle", { class: "case", r: 138.5 }),
    h(
      "g",
      { class: "glow" },
      leds.map(({ glow }) => glow),
    ),
    leds.length > 0 &&
      h(
        "g",
        { class: "lenses" },
        leds.map(({ lens }) => lens),
      ),
  );
}
