// The pad for entering cards, at the showdown and at the draw.

import { cardGrid } from "../lib/cards-and-counters.js";
import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { wording } from "../lib/words.js";
import { moveButton, offerRow, offers, promptLine, tools } from "./pad-parts.js";

const MOST_AWAITED_NAMES = 3;
// More offers than this need their whole row. They lapse with the first card.
const MOST_OFFERS_BESIDE = 2;

/** @param {State} state */
function restButton(state, actions) {
  const { say } = wording(state);
  const { losers = [], doubtful } = state.rest ?? {};
  const asks = doubtful ? { onclick: () => actions.open("rest") } : {};
  return moveButton(
    state,
    actions,
    "rest",
    { class: "action main", ...asks },
    say("play.rest"),
    losers.length > 0 && h("small", {}, say("play.would-pay", { seats: losers, count: losers.length })),
  );
}

/** @param {State} state */
export function awaitedCards(state) {
  const seats = state.awaited;
  const details = { seats, count: seats.length, number: seats.length };
  return wording(state).say(
    seats.length > MOST_AWAITED_NAMES ? "play.awaits-cards" : "play.awaits-card-of",
    details,
  );
}

/** @param {State} state */
export function showdownPad(state, role, actions, { seat, card }) {
  const { say } = wording(state);
  const cardsDown = state.phase === "showdown";
  let request = say(seat === role.seat ? "play.your-card" : "play.card-of", { seat });
  if (!role.scorer && !cardsDown) request = say("play.your-card-later");
  else if (!role.scorer && card) request = awaitedCards(state);
  const offered = offers(state, role, actions);
  const buttons = [
    ...offered,
    cardsDown && card && action(say("play.clear", { seat }), () => actions.clear(seat), "lesser"),
    !card &&
      offered.length <= MOST_OFFERS_BESIDE &&
      action(say("play.pays", { seat }), () => actions.pay(seat), "lesser"),
    cardsDown && role.scorer && restButton(state, actions),
    !cardsDown && !offered.length && action(say("way.words"), () => actions.playBy("words"), "lesser"),
  ].filter(Boolean);
  return [
    tools(state, actions, promptLine(request)),
    h("div", { class: "offers" }, buttons),
    cardGrid(state, { exhausted: state.exhausted, current: card, onPick: actions.card }),
  ];
}

export function drawPad(state, _role, actions, { seat, card }) {
  const { say } = wording(state);
  return [
    tools(state, actions, promptLine(say("play.card-of", { seat }))),
    offerRow([action(say("page.back"), () => actions.enterTheDraw(false), "lesser")]),
    cardGrid(state, { current: card, onPick: actions.card }),
  ];
}
