// What a tap on a seat does. The table says what it means, unless this phone is half way through a fine or a card.

import { act, move, watch } from "../lib/live-table.js";
import { page, store } from "../lib/page.js";
import { choose } from "./card-entry.js";
import { speaksFor } from "./role.js";
import { takeSeat } from "./take-role.js";

const fine = store({ begun: false });

// It outlasts other people's moves, since the tap that was meant as a fine would otherwise score a hand.
watch((before, state) => {
  if (fine.begun && (before.game !== state.game || !state.legal.includes("fine"))) fine.set({ begun: false });
});

export const isFining = (role) => fine.begun && role.mayAct && Boolean(role.scorer || role.seat);
export const toggleFine = () => fine.set({ begun: !fine.begun });

function fineSeat(seat) {
  fine.set({ begun: false });
  return move(`fine ${seat}`);
}

// The table decides whether this scores the hand, joins its showdown, or has been said already.
/** @param {State} state */
export function reportLoss(state, seat, hand = state.tap_hand) {
  return act("lost", { game: state.game, hand, seat });
}

/** @param {State} state */
export function nextHand(state) {
  return act("next-hand", { game: state.game, hand: state.showdown.hand });
}

// The seats that this phone could still add to the last showdown.
/** @param {State} state */
export function alsoLost(state, role) {
  return role.mayAct && state.showdown ? state.showdown.also.filter((seat) => speaksFor(role, seat)) : [];
}

// While the grid asks for a card, a seat says whose. An open showdown that could take a tie comes first.
export function choosesCards({ showdown }, asked) {
  return Boolean(asked) && !(showdown?.open && showdown.also.length > 0);
}

// Null if the tap does nothing. `asked` is the seat whose card the grid would enter.
/** @param {State} state */
export function seatTap(state, role, asked, seat) {
  if (!page.plays) return null;
  if (!role.scorer && !role.seat) return state.phase === "over" ? null : () => takeSeat(seat);
  if (!role.mayAct) return null;
  const { counters, tap } = state.seats[seat - 1];
  if (isFining(role)) return counters ? () => fineSeat(seat) : null;
  if (tap === "dealer") return asked ? () => choose(seat) : () => move(`dealer ${seat}`);
  if (choosesCards(state, asked)) return role.scorer && counters ? () => choose(seat) : null;
  return tap && speaksFor(role, seat) ? () => reportLoss(state, seat) : null;
}
