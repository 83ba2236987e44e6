// What the thumb can do now.

import { action, row } from "../controls.js";
import { classes, h } from "../dom.js";
import { cardGrid, face, icon, unseenText } from "../faces.js";
import { act, move } from "../link.js";
import {
  cardSeat,
  hasOneScorer,
  hasRole,
  isScorer,
  isSettingUp,
  keepScore,
  mayAct,
  mySeat,
  nextWithoutCard,
  returning,
  speaksFor,
  takesCards,
} from "../role.js";
import { change, definePart, page, view } from "../view.js";
import { nameOf, say } from "../words.js";

const prompt = (text) => h("p", { class: "prompt" }, text);

function moveButton(state, text, props, ...children) {
  const disabled = !state.legal.includes(text) || props.disabled;
  return h(
    "button",
    { type: "button", "data-move": text, onclick: () => move(text), ...props, disabled },
    children,
  );
}

function tools(state, ...more) {
  const tool = (text, picture, label) =>
    moveButton(state, text, { class: "tool" }, icon(picture), say(label));
  const counters = { type: "button", class: "tool", onclick: () => change({ sheet: "counters" }) };
  return h(
    "div",
    { class: "tools" },
    tool("undo", "undo", "play.undo"),
    state.legal.includes("adjust") && h("button", counters, icon("counters"), say("play.counters")),
    state.legal.includes("redeal") && tool("redeal", "misdeal", "play.misdeal"),
    state.legal.includes("showdown") && state.table.tracking && tool("showdown", "down", "play.cards-down"),
    more,
  );
}

// Moves that are open only for a moment: the Tavern's second step, buying back, and an agreement.
function offers(state) {
  const offer = (text, label) => moveButton(state, text, { class: "action" }, label);
  const opens = (sheet, label) => action(say(label), () => change({ sheet, shares: {} }), "lesser");
  const buyers = returning(state);
  const tavern = state.tavern && speaksFor(state, state.tavern.seat) && state.tavern;
  const stillIn = state.seats.filter(({ counters }) => counters).map(({ seat }) => seat);
  const shown = [
    tavern && state.legal.includes("cover") && offer("cover", say("play.cover", tavern)),
    tavern && offer("give", say(`play.give.${tavern.effect}`, tavern)),
    ...buyers.map(({ seat, price }) =>
      offer(`buyback ${seat}`, say(price ? "play.buy-back" : "play.return", { seat, money: price })),
    ),
    buyers.length > 0 && state.backers.length > 1 && opens("fee", "play.share-fee"),
    state.legal.includes("agree") &&
      state.pool > 0 &&
      speaksFor(state, ...stillIn) &&
      opens("agree", "play.agree"),
  ].filter(Boolean);
  return shown.length ? h("div", { key: "offers", class: "offers" }, shown) : null;
}

function wordPad(state) {
  const { ask, turn } = state;
  const fromPack = ask?.holder === 0;
  const speaker = fromPack ? ask.asker : turn;
  const disabled = !speaksFor(state, turn, speaker);
  const word = (text, label, who = nameOf(speaker)) =>
    moveButton(state, text, { class: `word ${text}`, disabled }, h("b", {}, say(label)), h("span", {}, who));
  const card = (token) => {
    const label = say("play.shows", { seat: ask?.holder ?? turn, card: token });
    return moveButton(state, `block ${token}`, { class: "card", disabled }, unseenText(label), face(token));
  };
  // No card can be shown while there is an offer, so the offer takes their room.
  return [
    tools(state),
    offers(state) ?? h("div", { class: "card-grid" }, state.blockers.map(card)),
    ask?.backwards
      ? row(word("passo", "play.swapped", `${nameOf(ask.asker)} → ${nameOf(turn)}`))
      : row(word("sto", fromPack ? "play.taken" : "play.sto"), word("passo", "play.passo")),
  ];
}

async function enterCard(state, seat, token) {
  // Move on at once, so that a quick scorer's next tap is the next player's card.
  if (isScorer(state)) change({ chosenSeat: nextWithoutCard(state, seat) });
  const taken = await move(`show ${seat}=${token}`);
  if (!taken && isScorer(state) && view.state.hand === state.hand) change({ chosenSeat: seat });
}

function showdownPad(state) {
  const seat = cardSeat(state);
  if (!seat) return [prompt(say(isScorer(state) ? "play.tap-lowest" : "play.waiting-cards")), tools(state)];
  const current = state.seats[seat - 1].card;
  const request = seat === mySeat(state) ? "play.your-card" : "play.card-of";
  return [
    prompt(current && !isScorer(state) ? say("play.waiting-cards") : say(request, { seat })),
    cardGrid(state.cards, {
      exhausted: state.exhausted,
      current,
      onPick: (token) => enterCard(state, seat, token),
    }),
    tools(state, isScorer(state) && moveButton(state, "rest", { class: "action main" }, say("play.rest"))),
  ];
}

async function enterDrawn(state, seat, token) {
  const drawCards = { ...view.drawCards, [seat]: token };
  if (!state.drawing.every((drawer) => drawCards[drawer])) return change({ drawCards, chosenSeat: null });
  change({ drawCards, chosenSeat: seat });
  const entries = state.drawing.map((drawer) => `${drawer}=${drawCards[drawer]}`);
  if (await move(`draw ${entries.join(" ")}`)) {
    change({ drawCards: view.state.phase === "draw" ? {} : null, chosenSeat: null });
  }
}

function drawPad(state) {
  const seat = cardSeat(state);
  if (seat) {
    return [
      prompt(say("play.card-of", { seat })),
      cardGrid(state.cards, {
        current: view.drawCards[seat],
        onPick: (token) => enterDrawn(state, seat, token),
      }),
      row(action(say("page.back"), () => change({ drawCards: null, chosenSeat: null }))),
    ];
  }
  return [
    prompt(say("play.tap-dealer")),
    row(
      page.table === 1 && action(say("menu.ring"), () => change({ sheet: "ring" })),
      isScorer(state) && action(say("play.enter-draw"), () => change({ drawCards: {} })),
    ),
    state.legal.includes("undo") && tools(state),
  ];
}

function overPad(state) {
  if (state.heat?.locked === false) return [prompt(say("play.awaits-host")), mayAct(state) && tools(state)];
  if (!mayAct(state) && state.table.scorer) return null;
  return [
    tools(
      state,
      action(say("play.new-game"), () => change({ settingUp: true })),
    ),
    row(
      action(say("menu.night"), () => change({ sheet: "night" })),
      action(say("play.rematch"), () => act("rematch"), "main"),
    ),
  ];
}

function pad(state) {
  if (state.phase === "over") return overPad(state);
  if (hasOneScorer(state) && !isScorer(state)) {
    const free = !state.table.scorer || page.host;
    return [
      prompt(say("role.one-scorer")),
      free && row(action(say("role.keep-score"), () => keepScore(true), "main")),
    ];
  }
  if (!hasRole(state)) {
    return [prompt(say("role.choose")), row(action(say("role.keep-score"), () => keepScore(true), "main"))];
  }
  if (state.phase === "draw") return drawPad(state);
  if (state.legal.includes("sweep")) {
    const sweep = moveButton(
      state,
      "sweep",
      { class: "action main" },
      say("play.sweep", { seat: state.dealer }),
    );
    return [offers(state), tools(state), row(sweep)];
  }
  return takesCards(state) ? [offers(state), showdownPad(state)] : wordPad(state);
}

definePart("move-pad", (state) => {
  if (!state || !page.plays || isSettingUp(state)) return null;
  return h(
    "div",
    { class: classes("pad", view.settling && "settling", !view.online && "adrift") },
    pad(state),
  );
});
