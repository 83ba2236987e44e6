// Counters through a game: a strip for each player, as high as their counters after each hand.

import { h } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { partyName } from "./accounts.js";

export function counterChart(seats) {
  const most = Math.max(1, ...seats.flatMap(({ counters }) => counters));
  const strip = (seat) => {
    const bars = seat.counters.map(
      (count, hand) => `M${hand + 0.08} ${most}v${-count}h.84v${Number(count)}z`,
    );
    const label = `${say("club.chart")}: ${seat.counters.map((count) => count ?? "–").join(", ")}`;
    const viewBox = `0 0 ${seat.counters.length} ${most}`;
    return h(
      "li",
      { class: seat.won !== null && "won" },
      h("span", {}, partyName(seat)),
      h(
        "svg",
        { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": label },
        h("path", { d: bars.join("") }),
      ),
    );
  };
  return h(
    "figure",
    {},
    h("figcaption", { class: "hint" }, say("club.chart")),
    h("ul", { class: "chart" }, seats.map(strip)),
  );
}
