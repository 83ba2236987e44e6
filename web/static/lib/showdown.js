// The showdown as an event. It is all CSS animation of elements that no tap can hit, each of which
// plays when its key first appears.

import { face } from "./cards-and-counters.js";
import { classes, h } from "./dom.js";
import { variantOf } from "./variants.js";

const MOST_CARDS = 4;
const CONFETTI = 28;

// The last hand's result, until the next hand begins. After an undo it is old news.
/** @param {State} state */
export function freshResult(state) {
  return (!state.begun && !state.undone) || state.phase === "over" ? state.result : null;
}

// The cards that decided it turn over. Those that pay rise, and a wild card leans on its partner.
export function reveal(state) {
  const result = freshResult(state);
  if (!result) return null;
  const named = result.reasons.flatMap(({ seat, other, seats = [] }) =>
    [seats, other, seat].flat().map(Number),
  );
  const deciding = [...new Set(named)].filter((seat) => result.cards[seat]).slice(0, MOST_CARDS);
  const leaning = result.reasons.find(({ kind }) => kind === "fool-as-lowest")?.seat;
  const card = (seat, index) =>
    h(
      "div",
      {
        class: classes(result.losers.includes(seat) && "pays", seat === leaning && "leans"),
        style: { "--nth": index },
      },
      h("div", { class: "card" }, face(result.cards[seat], variantOf(state))),
    );
  const key = `${result.hand} ${deciding.map((seat) => result.cards[seat])}`;
  return deciding.length > 0 && h("div", { key, class: "reveal", "aria-hidden": "true" }, deciding.map(card));
}

// One from each seat that has just paid, at a showdown or as a fine, to the pool.
/** @param {State} state */
export function flyingCounters(state, places) {
  const fined = state.news.map(({ kind, seat, other }) => ({ fine: other, fined: seat })[kind]);
  const payers = state.undone ? [] : [...(freshResult(state)?.losers ?? []), ...fined];
  return state.seats.map(({ seat }, index) => {
    const [x, y] = places[index];
    const style = { "--x": x.toFixed(4), "--y": y.toFixed(4) };
    return payers.includes(seat) && h("i", { key: state.hand, class: "flying", style });
  });
}

/** @param {State} state */
export function confetti(state) {
  const piece = (_, index) =>
    h("i", { class: "confetti", style: { "--nth": index, "--across": (index * 37) % 100 } });
  return state.winners.length > 0 && Array.from({ length: CONFETTI }, piece);
}
