// What the thumb can do now. The pad has one height whatever it holds, so the seats never move.

import { action, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { say, wording } from "../lib/words.js";
import { awaitedCards, drawPad, showdownPad } from "./card-pad.js";
import { moveButton, offerRow, offers, tools } from "./pad-parts.js";
import { wordPad } from "./word-pad.js";

const message = (text) => h("p", { class: "waiting" }, text);

function overPad(state, role, actions) {
  const undo = role.mayAct && tools(state, actions);
  if (state.heat?.locked === false) return [undo, message(say("play.awaits-host"))];
  const account = action(say("menu.night"), () => actions.open("night"));
  if (!role.mayAct && state.table.scorer) return [message(say("role.one-scorer")), row(account)];
  return [
    undo,
    message(say("play.again")),
    row(account, action(say("play.new-game"), actions.newGame)),
    row(action(say("play.rematch"), actions.rematch, "main")),
  ];
}

function contents(state, role, actions, asked) {
  if (state.phase === "over") return overPad(state, role, actions);
  const keepScore = row(action(say("role.keep-score"), actions.keepScore, "main"));
  if (role.barred) return [message(say("role.one-scorer")), (!state.table.scorer || role.host) && keepScore];
  if (!role.scorer && !role.seat) return [message(say("role.choose")), keepScore];
  if (state.phase === "draw") return drawPad(state, role, actions, asked);
  const top = [tools(state, actions), offerRow(offers(state, role, actions))];
  if (state.legal.includes("sweep")) {
    const label = wording(state).say("play.sweep", { seat: state.dealer });
    return [
      top,
      message(say("play.last-chance")),
      row(moveButton(state, actions, "sweep", { class: "action main" }, label)),
    ];
  }
  if (state.sides.length) {
    const score = action(say("score.title"), () => actions.open("score"), "main");
    return [top, message(say(role.scorer ? "score.or-tap" : "score.count")), row(score)];
  }
  if (asked.seat) return showdownPad(state, role, actions, asked);
  if (state.phase === "showdown") return [top, message(awaitedCards(state))];
  if (state.table.tracking) return wordPad(state, role, actions);
  if (!role.scorer) return [top, message(say("play.you-are-out"))];
  return [top, message(say("play.tap-loser")), row(action(say("play.follow-words"), actions.trackTurns))];
}

// `role` is as in role.js. `asked` is the seat whose card the grid would enter, and the card that it has.
// `actions` are move(text), open(sheet), card(token), clear(seat), pay(seat), enterTheDraw(wanted),
// keepScore(), trackTurns(), newGame() and rematch(); and, where they are on offer, setUpRing()
// and backToLastGame().
export function pad(state, role, actions, asked = {}) {
  return h("div", { class: "pad" }, contents(state, role, actions, asked));
}
