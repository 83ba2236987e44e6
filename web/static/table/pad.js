// What the thumb can do now. In each way of playing the pad has one height, so the seats never move.

import { action, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { say, wording } from "../lib/words.js";
import { awaitedCards, drawPad, showdownPad } from "./card-pad.js";
import { moveButton, offerRow, offers, promptLine, tools } from "./pad-parts.js";
import { wordPad } from "./word-pad.js";

// With no words or cards to enter, the pad is one strip, and what it would say goes on the felt.
/** @param {State} state */
export function isSlim(state, askedSeat) {
  return !askedSeat && (state.table.way === "coins" || state.sides.length > 0);
}

/** @param {State} state */
function afterTheGame(state, role, actions) {
  const hasTools = role.mayAct;
  if (state.heat?.locked === false) return { hasTools, message: say("play.awaits-host") };
  const account = action(say("menu.night"), () => actions.open("night"));
  if (!role.mayAct && state.table.scorer) return { message: say("role.one-scorer"), buttons: [account] };
  const buttons = [account, action(say("play.new-game"), actions.newGame)];
  if (!state.lobby) buttons.push(action(say("play.rematch"), actions.rematch, "main"));
  return { hasTools, message: say("play.again"), buttons };
}

/** @param {State} state */
function withNoRole(state, role, actions) {
  const keepScore = action(say("role.keep-score"), actions.keepScore, "main");
  if (!role.barred) return { message: say("role.choose"), buttons: [keepScore] };
  return { message: say("role.one-scorer"), buttons: [(!state.table.scorer || role.host) && keepScore] };
}

/** @param {State} state */
function inTheGame(state, role, actions) {
  // An open showdown asks its own question.
  const prompt = (key) => !state.showdown?.open && say(key);
  if (state.phase === "draw") {
    const buttons = [
      actions.setUpRing && action(say("menu.ring"), actions.setUpRing),
      role.scorer && action(say("play.enter-draw"), () => actions.enterTheDraw(true)),
    ];
    return { message: say("play.tap-dealer"), buttons };
  }
  if (state.legal.includes("sweep")) {
    const label = wording(state).say("play.sweep", { seat: state.dealer });
    const sweep = moveButton(state, actions, "sweep", { class: "action main" }, label);
    return { message: say("play.last-chance"), buttons: [sweep] };
  }
  if (state.sides.length) {
    const score = action(say("score.title"), () => actions.open("score"), "main");
    return { message: prompt(role.scorer ? "score.or-tap" : "score.count"), buttons: [score] };
  }
  if (state.table.way !== "coins" && state.phase === "showdown") return { message: awaitedCards(state) };
  if (state.table.way === "words") return null;
  if (!role.scorer && !state.seats[role.seat - 1].counters) return { message: say("play.you-are-out") };
  return { message: prompt(role.scorer ? "play.tap-loser" : "play.tap-own-seat") };
}

// A `message` and the `buttons` that answer it, with or without the tools and the offers. Null for the words.
/** @param {State} state */
function question(state, role, actions) {
  if (state.phase === "over") return afterTheGame(state, role, actions);
  if (role.barred || (!role.scorer && !role.seat)) return withNoRole(state, role, actions);
  const asked = inTheGame(state, role, actions);
  return asked && { ...asked, hasTools: true, offered: offers(state, role, actions) };
}

/** @param {State} state */
function contents(state, role, actions, asked) {
  if (asked.seat) return (state.phase === "draw" ? drawPad : showdownPad)(state, role, actions, asked);
  const now = question(state, role, actions);
  if (!now) return wordPad(state, role, actions);
  const { hasTools, message, buttons = [], offered = [] } = now;
  if (isSlim(state, null)) {
    return hasTools ? tools(state, actions, buttons) : h("div", { class: "tools" }, buttons);
  }
  return [
    hasTools && tools(state, actions),
    offerRow(offered),
    h("p", { class: "waiting" }, message),
    row(buttons),
  ];
}

// `role` is as in role.js. `asked` is the seat whose card the grid would enter, and the card that it has.
// `actions` are move(text), open(sheet), card(token), clear(seat), pay(seat), toggleFine() with `fining`,
// enterTheDraw(wanted), keepScore(), playBy(way), newGame() and rematch(); and, where they are on offer,
// setUpRing() and backToLastGame().
export function pad(state, role, actions, asked) {
  return h("div", { class: "pad" }, contents(state, role, actions, asked));
}

// The pad's part of the felt: whom to fine, or what a slim pad has no room for.
export function asks(state, role, actions, asked) {
  const part = (...children) => h("div", { class: "asks" }, children);
  if (actions.fining) return part(h("p", { class: "fining", role: "status" }, say("play.tap-fined")));
  if (!isSlim(state, asked.seat)) return null;
  const { message, offered = [] } = question(state, role, actions);
  return part(message && promptLine(message), offerRow(offered));
}
