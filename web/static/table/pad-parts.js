// What every pad is made of. `actions` are described in pad.js.

import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say, wording } from "../lib/words.js";
import { returning, speaksFor } from "./role.js";

const MOST_RETURN_BUTTONS = 2;

export const promptLine = (...text) => h("p", { class: "prompt" }, text);

/** @param {State} state */
export function moveButton(state, actions, text, props, ...children) {
  const disabled = !state.legal.includes(text);
  const onclick = () => actions.move(text);
  return h("button", { type: "button", "data-move": text, onclick, disabled, ...props }, children);
}

function tool(picture, label, onclick, props = {}) {
  return h("button", { type: "button", class: "tool", onclick, ...props }, icon(picture), say(label));
}

export function moveTool(state, actions, text, picture, label, props = {}) {
  return moveButton(state, actions, text, { class: "tool", ...props }, icon(picture), say(label));
}

// The other ways of playing. Partners who take tricks have only the one.
/** @param {State} state */
function wayTools(state, actions) {
  const ways = state.table.way === "coins" ? ["words", "cards"] : ["coins"];
  return !state.sides.length && ways.map((way) => tool(way, `way.${way}`, () => actions.playBy(way)));
}

// The top row, in which Undo and Fine never move.
/** @param {State} state */
export function tools(state, actions, ...more) {
  const inAHand = state.legal.includes("fine");
  return h(
    "div",
    { class: "tools" },
    moveTool(state, actions, "undo", "undo", "play.undo"),
    inAHand && tool("fine", "play.fine", actions.toggleFine, { "aria-pressed": String(actions.fining) }),
    more,
    inAHand && wayTools(state, actions),
  );
}

export function returnLabel(state, { seat, price, price_in_stakes }) {
  return wording(state).say("play.buy-back", { seat, money: price, stakes: price_in_stakes });
}

// Moves that are open only for a moment: the Tavern's second step, buying back, and an agreement.
/** @param {State} state */
export function offers(state, role, actions) {
  const { say } = wording(state);
  const offer = (text, label) => moveButton(state, actions, text, { class: "action offer" }, label);
  const opens = (sheet, label) => action(label, () => actions.open(sheet), "lesser");
  const buyers = returning(state, role);
  const tavern = state.tavern && speaksFor(role, state.tavern.seat) && state.tavern;
  const stillIn = state.seats.filter(({ counters }) => counters).map(({ seat }) => seat);
  return [
    tavern && state.legal.includes("cover") && offer("cover", say("play.cover", tavern)),
    tavern && offer("give", say(`play.give.${tavern.effect}`, tavern)),
    ...(buyers.length > MOST_RETURN_BUTTONS
      ? [action(say("play.returns", { number: buyers.length }), () => actions.open("returns"), "offer")]
      : buyers.map((buyer) => offer(`buyback ${buyer.seat}`, returnLabel(state, buyer)))),
    buyers.length > 0 && state.backers.length > 1 && opens("fee", say("play.share-fee")),
    state.legal.includes("agree") &&
      state.pool > 0 &&
      speaksFor(role, ...stillIn) &&
      opens("agree", say("play.agree")),
    actions.backToLastGame && action(say("play.last-game"), actions.backToLastGame, "lesser"),
  ].filter(Boolean);
}

export function offerRow(buttons) {
  return buttons.length > 0 && h("div", { class: "offers" }, buttons);
}
