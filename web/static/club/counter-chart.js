// Counters through a game: a strip for each player, as high as their counters after each hand.

import { h } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { partyName } from "./accounts.js";

const MOST_TICKS = 8;

function handAxis(hands) {
  const every = Math.ceil(hands / MOST_TICKS);
  const numbers = Array.from({ length: Math.floor(hands / every) }, (_, index) => (index + 1) * every);
  const tick = (hand) => h("span", { style: { left: `${((hand - 0.5) / hands) * 100}%` } }, hand);
  return h(
    "li",
    { class: "axis", "aria-hidden": "true" },
    h("span", { class: "ticks" }, numbers.map(tick)),
    h("span", {}, say("club.axis-hand")),
  );
}

export function counterChart(seats) {
  const most = Math.max(1, ...seats.flatMap(({ counters }) => counters));
  const hands = seats[0].counters.length;
  const strip = (seat) => {
    const bars = seat.counters.map(
      (count, hand) => `M${hand + 0.08} ${most}v${-count}h.84v${Number(count)}z`,
    );
    const label = `${say("club.chart")}: ${seat.counters.map((count) => count ?? "–").join(", ")}`;
    return h(
      "li",
      { class: seat.winner && "won" },
      h("span", {}, partyName(seat)),
      h("span", { class: "scale", "aria-hidden": "true" }, h("span", {}, most), h("span", {}, 0)),
      h(
        "svg",
        { viewBox: `0 0 ${hands} ${most}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
        h("path", { d: bars.join("") }),
      ),
    );
  };
  const counterAxis = h(
    "li",
    { class: "axis upright", "aria-hidden": "true" },
    h("span", {}, say("club.axis-counters")),
  );
  return h(
    "figure",
    {},
    h("figcaption", { class: "hint" }, say("club.chart")),
    h("ul", { class: "chart" }, counterAxis, seats.map(strip), handAxis(hands)),
  );
}
