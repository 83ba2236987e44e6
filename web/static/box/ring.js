// The ring, drawn from the frames that the LEDs' driver would be sent.

import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { variantNamed, variantOf } from "../lib/variants.js";
import { cardName, money, say, shortNames, wording } from "../lib/words.js";

const RADIUS = 100;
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

function labels(state, box) {
  const named = !["seats", "variant"].includes(box.choice?.what) && state.seats.length === box.arcs.length;
  const names = named ? shortNames(state.seats, box.arcs.length > 12 ? 6 : 9) : [];
  return box.arcs.map((arc, index) => {
    const middle = arc[0] + (arc.length - 1) / 2;
    const [x, y] = point(box, middle, RADIUS + 19);
    const anchor = Math.abs(x) < 45 ? "middle" : x > 0 ? "start" : "end";
    return h("text", { x, y, "text-anchor": anchor }, names[index] ?? index + 1);
  });
}

function choiceName(state, { what, pointed, item, card }) {
  if (what === "seats") return variantNamed(state.table.variant).title;
  if (what === "variant") return page.variants[pointed - 1].title;
  return card ? cardName(variantOf(state), card) : item && say(`box.item.${item}`);
}

function caption(state, box) {
  const { say, nameOf } = wording(state);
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

export function ring(state, box, online) {
  if (!box?.frame.length) return null;
  const leds = box.frame.map((hex, index) => led(box, hex, index));
  return [
    h(
      "svg",
      {
        viewBox: "-168 -135 336 270",
        role: "img",
        "aria-label": say("box.ring"),
        class: !online && "adrift",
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
      h("g", { class: "labels" }, labels(state, box)),
    ),
    h(
      "div",
      { class: "caption" },
      state.hand > 0 && h("span", { class: "eyebrow" }, say("page.hand", { number: state.hand })),
      h("strong", { role: "status" }, caption(state, box)),
      state.pool > 0 &&
        h("span", { class: "pool" }, `${say("page.pool")} `, h("b", {}, money(state.pool, state.unit))),
    ),
  ];
}
