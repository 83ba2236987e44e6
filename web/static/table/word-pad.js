// The pad for the exchange: the two words, and the cards that answer an ask.

import { face } from "../lib/cards-and-counters.js";
import { unseenText } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { variantOf } from "../lib/variants.js";
import { wording } from "../lib/words.js";
import { moveButton, moveTool, offerRow, offers, promptLine, tools } from "./pad-parts.js";
import { speaksFor } from "./role.js";

/** @param {State} state */
function situation(state) {
  const { ask } = state;
  if (!ask) return "speak";
  if (ask.holder === 0) return "pack";
  return ask.backwards ? "run-back" : "answer";
}

/** @param {State} state */
function wordButtons(state, role, actions, speaker) {
  const { say, labelOf } = wording(state);
  const now = situation(state);
  // One's own word says what it means. Another's says whose it is.
  const word = (text, label, meaning, who = labelOf(speaker)) =>
    moveButton(
      state,
      actions,
      text,
      { class: `word ${text}`, "data-repeats": true },
      h("b", {}, label),
      " ",
      h("span", {}, speaker === role.seat ? say(`means.${meaning}`) : who),
    );
  if (now === "run-back") {
    return word(
      "passo",
      say("play.swapped"),
      "take-back",
      `${labelOf(state.ask.asker)} → ${labelOf(state.turn)}`,
    );
  }
  if (now === "pack") return word("sto", say("play.taken"), "taken");
  const { words } = variantOf(state);
  const swapped = now === "answer" ? "-new" : "";
  const passing = speaker === state.dealer ? "draw" : "pass";
  return [word("sto", words.sto, `keep${swapped}`), word("passo", words.passo, passing + swapped)];
}

/** @param {State} state */
export function wordPad(state, role, actions) {
  const { say } = wording(state);
  const { ask, turn } = state;
  const now = situation(state);
  const speaker = now === "pack" ? ask.asker : turn;
  const offered = offerRow(offers(state, role, actions));
  const top = tools(
    state,
    actions,
    moveTool(state, actions, "turn", "turn", "play.turn", { onclick: () => actions.open("turn") }),
    moveTool(state, actions, "showdown", "down", "play.cards-down"),
  );
  if (!speaksFor(role, turn, speaker)) {
    const isOut = !state.seats[role.seat - 1].counters;
    const waiting = state.tavern
      ? say("play.may-still-swap", state.tavern)
      : say(ask?.asker === role.seat ? "play.you-asked" : "play.waiting-for", { seat: turn });
    return [top, offered, h("p", { class: "waiting" }, isOut && `${say("play.you-are-out")} `, waiting)];
  }
  const card = (token) =>
    moveButton(
      state,
      actions,
      `block ${token}`,
      { class: "card" },
      unseenText(say("play.shows", { seat: ask.holder, card: token })),
      face(token, variantOf(state)),
    );
  const blockers =
    ask && state.blockers.filter((token) => now !== "pack" || state.legal.includes(`block ${token}`));
  const asked = now === "answer" && !blockers.length ? "answer-plain" : now;
  const text =
    speaker === role.seat &&
    (state.tavern
      ? say("your-turn.after-tavern", state.tavern)
      : say(`your-turn.${asked}`, { seat: ask?.asker }));
  return [
    top,
    offered,
    !(offered && ask) &&
      promptLine(
        text,
        role.scorer &&
          !(text && ask) &&
          h("span", {}, say(text ? "play.or-tap-loser" : "play.tap-loser-or-words")),
      ),
    blockers?.length > 0 && h("div", { class: "card-grid blockers" }, blockers.map(card)),
    h("div", { class: "words" }, wordButtons(state, role, actions, speaker)),
  ];
}
