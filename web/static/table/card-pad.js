// The pad for entering cards, at the showdown and at the draw.

import { cardGrid } from "../lib/cards.js";
import { action, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { wording } from "../lib/words.js";
import { moveButton, offerRow, offers, promptLine, tools } from "./pad-parts.js";

const MOST_AWAITED_NAMES = 3;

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

export function awaitedCards(state) {
  const seats = state.awaited;
  const details = { seats, count: seats.length, number: seats.length };
  return wording(state).say(
    seats.length > MOST_AWAITED_NAMES ? "play.awaits-cards" : "play.awaits-card-of",
    details,
  );
}

export function showdownPad(state, role, actions, { seat, card }) {
  const { say } = wording(state);
  const isOpen = state.phase === "showdown";
  let request = say(seat === role.seat ? "play.your-card" : "play.card-of", { seat });
  if (!isOpen) request = say(role.scorer ? "play.card-for-verdict" : "play.your-card-later", { seat });
  else if (card && !role.scorer) request = awaitedCards(state);
  const buttons = [
    ...offers(state, role, actions),
    isOpen && card && action(say("play.clear", { seat }), () => actions.clear(seat), "lesser"),
    isOpen && !card && role.scorer && action(say("play.pays", { seat }), () => actions.pay(seat), "lesser"),
    isOpen && role.scorer && restButton(state, actions),
    !isOpen && role.scorer && action(say("play.follow-words"), actions.trackTurns, "lesser"),
  ].filter(Boolean);
  return [
    tools(state, actions, promptLine(request)),
    h("div", { class: "offers" }, buttons),
    cardGrid(state, { exhausted: state.exhausted, current: card, onPick: actions.card }),
  ];
}

export function drawPad(state, role, actions, { seat, card }) {
  const { say } = wording(state);
  if (seat) {
    return [
      tools(state, actions, promptLine(say("play.card-of", { seat }))),
      offerRow([action(say("page.back"), () => actions.enterTheDraw(false), "lesser")]),
      cardGrid(state, { current: card, onPick: actions.card }),
    ];
  }
  return [
    tools(state, actions),
    offerRow(offers(state, role, actions)),
    h("p", { class: "waiting" }, say("play.tap-dealer")),
    row(
      actions.setUpRing && action(say("menu.ring"), actions.setUpRing),
      role.scorer && action(say("play.enter-draw"), () => actions.enterTheDraw(true)),
    ),
  ];
}
