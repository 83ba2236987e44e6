// Entering cards, at the draw and at the showdown: whose card the next tap on the grid is.

import { act, handOf, live, move, watch } from "../lib/live-table.js";
import { store } from "../lib/page.js";

// `chosen` was tapped by the scorer, and `last` got the latest card. `unsaved` are cards by seat that the
// table does not have yet: all of a draw until it is whole, or a showdown's on their way.
const NOTHING = { chosen: null, last: null, unsaved: {}, drawing: false };
const entry = store(NOTHING);

const cardOf = (state, seat) => state.seats[seat - 1]?.card;

// A choice is for one showdown, and for the card that the seat had when it was made.
watch((before, state) => {
  if (!before || before.version === state.version) return;
  if (
    handOf(before) !== handOf(state) ||
    state.undone ||
    (before.phase !== state.phase && state.phase !== "showdown")
  ) {
    entry.set(NOTHING);
  } else if (
    entry.chosen &&
    (cardOf(before, entry.chosen) !== cardOf(state, entry.chosen) || !state.seats[entry.chosen - 1].counters)
  ) {
    entry.set({ chosen: null });
  }
});

export const unsavedCards = () => entry.unsaved;
export const choose = (seat) => entry.set({ chosen: seat });
export const enterTheDraw = (drawing) => entry.set({ ...NOTHING, drawing });

// A table that enters only the cards has the grid at once: its first card puts the cards down.
function takesCards({ table: { way }, phase, legal }) {
  if (phase === "showdown") return way !== "coins" && legal.includes("show");
  return way === "cards" && legal.includes("showdown");
}

// Null if no card is wanted from this phone.
/** @param {State} state */
export function askedSeat(state, role) {
  if (role.barred || !(role.scorer || role.seat)) return null;
  if (state.phase === "draw") {
    return entry.drawing
      ? (entry.chosen ?? state.drawing.find((seat) => !entry.unsaved[seat]) ?? state.drawing[0])
      : null;
  }
  if (!takesCards(state)) return null;
  if (!role.scorer) return state.seats[role.seat - 1].counters ? role.seat : null;
  const lacksCard = (seat) =>
    state.seats[seat - 1]?.counters > 0 && !cardOf(state, seat) && !entry.unsaved[seat];
  if (entry.chosen) return entry.chosen;
  if (!entry.last && lacksCard(role.seat)) return role.seat;
  const after = entry.last ?? state.dealer;
  const round = [...state.seats.slice(after), ...state.seats.slice(0, after)].map(({ seat }) => seat);
  return round.find(lacksCard) ?? entry.last;
}

/** @param {State} state */
async function enterDrawn(state, seat, token) {
  const unsaved = { ...entry.unsaved, [seat]: token };
  const whole = state.drawing.every((drawer) => unsaved[drawer]);
  entry.set({ unsaved, chosen: whole ? seat : null });
  if (!whole) return;
  const cards = state.drawing.map((drawer) => `${drawer}=${unsaved[drawer]}`);
  if (await move(`draw ${cards.join(" ")}`)) enterTheDraw(live.state.phase === "draw");
}

/** @param {State} state */
export async function enterCard(state, role, token) {
  const seat = askedSeat(state, role);
  if (!seat) return;
  if (state.phase === "draw") return enterDrawn(state, seat, token);
  // The table refuses it if the seat has meanwhile got a card that this phone has not shown.
  const sent = act("card", { seat, card: token, replaces: entry.unsaved[seat] ?? cardOf(state, seat) });
  // Move on at once, so that a quick scorer's next tap is the next player's card.
  entry.set({ chosen: null, last: seat, unsaved: { ...entry.unsaved, [seat]: token } });
  const saved = await sent;
  const { [seat]: _, ...unsaved } = entry.unsaved;
  const tryAgain = !saved && entry.last === seat && live.state.awaited.includes(seat);
  entry.set(tryAgain ? { unsaved, chosen: seat } : { unsaved });
}

export async function clearCard(seat) {
  if (await move(`show ${seat}=?`)) entry.set({ chosen: null, last: null });
}
