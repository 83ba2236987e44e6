// The ring, drawn from the frames that the LEDs' driver would be sent.

import { h } from "../dom.js";
import { follow } from "../stream.js";
import { variantNamed } from "../variants.js";
import { change, definePart, page, view } from "../view.js";
import { cardName, money, nameOf, say, shortNames } from "../words.js";

const RADIUS = 100;
// A screen is far dimmer than an LED.
const EXPOSURE = 2;

let box = null;

// The front of the box is at the bottom, and places count anticlockwise.
function point(place, radius) {
  const angle = (2 * Math.PI * place) / box.frame.length;
  return [Math.sin(angle) * radius, Math.cos(angle) * radius].map((part) => part.toFixed(1));
}

function led(hex, index) {
  const [red, green, blue, white = 0] = hex.match(/../g).map((pair) => Number.parseInt(pair, 16));
  const light = [red, green, blue].map((value) => ((value + white) * EXPOSURE) / 255);
  const peak = Math.max(...light);
  const fill = `rgb(${light.map((part) => Math.round(255 * (part / Math.max(peak, 1)) ** (1 / 2.2)))})`;
  const [cx, cy] = point(box.places[index], RADIUS);
  const r = Math.min(6, (0.8 * Math.PI * RADIUS) / box.frame.length);
  return {
    glow: h("circle", { cx, cy, r: r * 1.9, fill, opacity: Math.min(peak, 1).toFixed(2) }),
    lens: h("circle", { cx, cy, r, fill, "data-light": hex }),
  };
}

function labels(state) {
  const named = !["seats", "variant"].includes(box.choice?.what) && state.seats.length === box.arcs.length;
  const names = named ? shortNames(state.seats, box.arcs.length > 12 ? 6 : 9) : [];
  return box.arcs.map((arc, index) => {
    const middle = arc[0] + (arc.length - 1) / 2;
    const [x, y] = point(middle, RADIUS + 19);
    const anchor = Math.abs(x) < 45 ? "middle" : x > 0 ? "start" : "end";
    return h("text", { x, y, "text-anchor": anchor }, names[index] ?? index + 1);
  });
}

function choiceName(state, { what, pointed, item, card }) {
  if (what === "seats") return variantNamed(state.table.variant).title;
  if (what === "variant") return page.variants[pointed - 1].title;
  return card ? cardName(card) : item && say(`box.item.${item}`);
}

function caption(state) {
  const { choice, refusal } = box;
  if (refusal) return say(`refusal.${refusal.kind}`, refusal);
  if (state.table.locked) return say("refusal.buttons-locked");
  if (box.undecided && !choice?.opened) return say("box.choice.undecided");
  if (!choice) {
    if (state.phase === "over") return say("box.choice.over");
    if (state.ask?.backwards)
      return `${nameOf(state.turn)} ${say("play.offered-by", { seat: state.ask.asker })}`;
    return state.turn ? `${nameOf(state.turn)} ${say("play.speaks")}` : "";
  }
  const { what, pointed, marked } = choice;
  if (pointed === null) return say(`box.choice.${what}-none`);
  return say(`box.choice.${what}`, {
    number: pointed,
    seat: pointed,
    seats: marked.length ? marked : [pointed],
    text: choiceName(state, choice),
  });
}

definePart("ring-view", (state) => {
  if (!state || !box?.frame.length) return null;
  const leds = box.frame.map(led);
  return [
    h(
      "svg",
      {
        viewBox: "-168 -135 336 270",
        role: "img",
        "aria-label": say("box.ring"),
        class: !view.online && "adrift",
      },
      h("circle", { class: "case", r: RADIUS + 10 }),
      h(
        "g",
        { class: "glow" },
        leds.map(({ glow }) => glow),
      ),
      h(
        "g",
        { class: "lenses" },
        leds.map(({ lens }) => lens),
      ),
      h("g", { class: "labels" }, labels(state)),
    ),
    h(
      "div",
      { class: "caption" },
      state.hand > 0 && h("span", { class: "eyebrow" }, say("page.hand", { number: state.hand })),
      h("strong", { role: "status" }, caption(state)),
      state.pool > 0 && h("span", { class: "pool" }, `${say("page.pool")} `, h("b", {}, money(state.pool))),
    ),
  ];
});

follow(page.demo ? `/ui/demo/${page.demo}/frames` : "/ui/box/stream", {
  onValue(latest) {
    box = latest;
    if (String(box?.down) === String(view.pressed)) document.querySelector("ring-view").redraw();
    else change({ pressed: box?.down });
  },
  onLost() {},
});
