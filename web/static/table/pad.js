// What the thumb can do now.

import { cardGrid, face } from "../lib/cards.js";
import { action, row, unseenText } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { act, live, move } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { mount } from "../lib/store.js";
import { variantOf } from "../lib/variants.js";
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
} from "./role.js";
import { nameOf, tableSay, view } from "./view.js";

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
    moveButton(state, text, { class: "tool" }, icon(picture), tableSay(label));
  const counters = { type: "button", class: "tool", onclick: () => view.set({ sheet: "counters" }) };
  return h(
    "div",
    { class: "tools" },
    tool("undo", "undo", "play.undo"),
    state.legal.includes("adjust") && h("button", counters, icon("counters"), tableSay("play.counters")),
    state.legal.includes("redeal") && tool("redeal", "misdeal", "play.misdeal"),
    state.legal.includes("showdown") && state.table.tracking && tool("showdown", "down", "play.cards-down"),
    more,
  );
}

// Moves that are open only for a moment: the Tavern's second step, buying back, and an agreement.
function offers(state) {
  const offer = (text, label) => moveButton(state, text, { class: "action" }, label);
  const opens = (sheet, label) => action(tableSay(label), () => view.set({ sheet, shares: {} }), "lesser");
  const buyers = returning(state);
  const tavern = state.tavern && speaksFor(state, state.tavern.seat) && state.tavern;
  const stillIn = state.seats.filter(({ counters }) => counters).map(({ seat }) => seat);
  const shown = [
    tavern && state.legal.includes("cover") && offer("cover", tableSay("play.cover", tavern)),
    tavern && offer("give", tableSay(`play.give.${tavern.effect}`, tavern)),
    ...buyers.map(({ seat, price }) =>
      offer(`buyback ${seat}`, tableSay(price ? "play.buy-back" : "play.return", { seat, money: price })),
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
    moveButton(
      state,
      text,
      { class: `word ${text}`, disabled },
      h("b", {}, tableSay(label)),
      h("span", {}, who),
    );
  const card = (token) => {
    const label = tableSay("play.shows", { seat: ask?.holder ?? turn, card: token });
    return moveButton(
      state,
      `block ${token}`,
      { class: "card", disabled },
      unseenText(label),
      face(token, variantOf(state)),
    );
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
  if (isScorer(state)) view.set({ chosenSeat: nextWithoutCard(state, seat) });
  const taken = await move(`show ${seat}=${token}`);
  if (!taken && isScorer(state) && live.state.hand === state.hand) view.set({ chosenSeat: seat });
}

function showdownPad(state) {
  const seat = cardSeat(state);
  if (!seat)
    return [prompt(tableSay(isScorer(state) ? "play.tap-lowest" : "play.waiting-cards")), tools(state)];
  const current = state.seats[seat - 1].card;
  const request = seat === mySeat(state) ? "play.your-card" : "play.card-of";
  return [
    prompt(current && !isScorer(state) ? tableSay("play.waiting-cards") : tableSay(request, { seat })),
    cardGrid(state, {
      exhausted: state.exhausted,
      current,
      onPick: (token) => enterCard(state, seat, token),
    }),
    tools(
      state,
      isScorer(state) && moveButton(state, "rest", { class: "action main" }, tableSay("play.rest")),
    ),
  ];
}

async function enterDrawn(state, seat, token) {
  const drawCards = { ...view.drawCards, [seat]: token };
  if (!state.drawing.every((drawer) => drawCards[drawer])) return view.set({ drawCards, chosenSeat: null });
  view.set({ drawCards, chosenSeat: seat });
  const entries = state.drawing.map((drawer) => `${drawer}=${drawCards[drawer]}`);
  if (await move(`draw ${entries.join(" ")}`)) {
    view.set({ drawCards: live.state.phase === "draw" ? {} : null, chosenSeat: null });
  }
}

function drawPad(state) {
  const seat = cardSeat(state);
  if (seat) {
    return [
      prompt(tableSay("play.card-of", { seat })),
      cardGrid(state, {
        current: view.drawCards[seat],
        onPick: (token) => enterDrawn(state, seat, token),
      }),
      row(action(tableSay("page.back"), () => view.set({ drawCards: null, chosenSeat: null }))),
    ];
  }
  return [
    prompt(tableSay("play.tap-dealer")),
    row(
      page.table === 1 && action(tableSay("menu.ring"), () => view.set({ sheet: "ring" })),
      isScorer(state) && action(tableSay("play.enter-draw"), () => view.set({ drawCards: {} })),
    ),
    state.legal.includes("undo") && tools(state),
  ];
}

function overPad(state) {
  if (state.heat?.locked === false)
    return [prompt(tableSay("play.awaits-host")), mayAct(state) && tools(state)];
  if (!mayAct(state) && state.table.scorer) return null;
  return [
    tools(
      state,
      action(tableSay("play.new-game"), () => view.set({ settingUp: true })),
    ),
    row(
      action(tableSay("menu.night"), () => view.set({ sheet: "night" })),
      action(tableSay("play.rematch"), () => act("rematch"), "main"),
    ),
  ];
}

function pad(state) {
  if (state.phase === "over") return overPad(state);
  if (hasOneScorer(state) && !isScorer(state)) {
    const free = !state.table.scorer || page.host;
    return [
      prompt(tableSay("role.one-scorer")),
      free && row(action(tableSay("role.keep-score"), () => keepScore(true), "main")),
    ];
  }
  if (!hasRole(state)) {
    return [
      prompt(tableSay("role.choose")),
      row(action(tableSay("role.keep-score"), () => keepScore(true), "main")),
    ];
  }
  if (state.phase === "draw") return drawPad(state);
  if (state.legal.includes("sweep")) {
    const sweep = moveButton(
      state,
      "sweep",
      { class: "action main" },
      tableSay("play.sweep", { seat: state.dealer }),
    );
    return [offers(state), tools(state), row(sweep)];
  }
  return takesCards(state) ? [offers(state), showdownPad(state)] : wordPad(state);
}

mount("move-pad", () => {
  const { state } = live;
  if (!state || !page.plays || isSettingUp(state)) return null;
  return h(
    "div",
    { class: classes("pad", view.settling && "settling", !live.online && "adrift") },
    pad(state),
  );
});
