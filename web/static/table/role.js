// For whom this phone speaks, and so what its taps mean.

import { live, UI } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { request } from "../lib/requests.js";
import { view } from "./view.js";

export function mySeat(state) {
  return state.table.phones.indexOf(page.device) + 1 || null;
}

export function isScorer(state) {
  return page.plays && state.table.scorer === page.device;
}

export function hasOneScorer(state) {
  return state.table.one_scorer || state.heat?.locked === false;
}

export function mayAct(state) {
  return page.plays && (page.host || isScorer(state) || !hasOneScorer(state));
}

export function hasRole(state) {
  return isScorer(state) || mySeat(state) !== null;
}

export function speaksFor(state, ...seats) {
  return isScorer(state) || (mySeat(state) !== null && seats.includes(mySeat(state)));
}

// The players who may buy back, as far as this phone speaks for them.
export function returning(state) {
  return state.seats.filter(({ seat }) => state.legal.includes(`buyback ${seat}`) && speaksFor(state, seat));
}

export function takeSeat(seat) {
  return request(`${UI}/seat`, { seat, game: live.state.game });
}

export function keepScore(scorer) {
  return request(`${UI}/scorer`, { scorer });
}

export function isSettingUp(state) {
  return page.plays && !page.board && (state.phase === "idle" || view.settingUp);
}

// The showdown is open to cards. During an ask to the pack, the page waits for that answer.
export function takesCards(state) {
  return state.phase === "showdown" || (!state.table.tracking && state.legal.includes("show"));
}

// Whose card a tap on the grid would be, or null if there is no grid.
export function cardSeat(state) {
  if (state.phase === "draw") {
    if (!view.drawCards || !isScorer(state)) return null;
    return view.chosenSeat ?? state.drawing.find((seat) => !view.drawCards[seat]) ?? null;
  }
  if (!takesCards(state)) return null;
  const mine = state.seats[mySeat(state) - 1];
  if (!isScorer(state)) return mine?.counters ? mine.seat : null;
  if (state.seats[view.chosenSeat - 1]?.counters) return view.chosenSeat;
  if (state.phase !== "showdown") return null;
  return mine?.counters && !mine.card ? mine.seat : nextWithoutCard(state, state.dealer);
}

export function nextWithoutCard(state, after) {
  const round = [...state.seats.slice(after), ...state.seats.slice(0, after)];
  return round.find((player) => player.counters && !player.card)?.seat ?? null;
}
