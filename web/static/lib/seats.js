// The table from above. Each seat keeps one place and one label from the draw to the pool.

import { miniCard, pips } from "./cards-and-counters.js";
import { unseenText } from "./controls.js";
import { classes, h } from "./dom.js";
import { isUnnamed } from "./labels.js";
import { followsWords } from "./news.js";
import { store } from "./page.js";
import { seatNames } from "./seat-names.js";
import { seatPlaces, seatSize } from "./seat-places.js";
import { confetti, flyingCounters, freshResult } from "./showdown.js";
import { tableCentre } from "./table-centre.js";
import { variantOf } from "./variants.js";
import { cardName, say } from "./words.js";

// With very large text there is no room round a table, so the seats stand in two columns.
const NARROWEST_REM = 17;

// The room that the page leaves for the table, in pixels. It is measured before the browser paints.
const felt = store({ width: 0, height: 0, rem: 0 });

const measurer = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (target.isConnected) felt.set({ width: contentRect.width, height: contentRect.height, rem });
    else measurer.unobserve(target);
  }
});

const pixels = (length) => `${length.toFixed(2)}px`;

function layOut(seats, order) {
  const { width, height, rem } = felt;
  const stacked = width < NARROWEST_REM * rem;
  const size = stacked ? { side: 0, wide: width / 2, tall: 2.75 * rem } : seatSize(seats.length, felt);
  const { side, wide, tall } = size;
  const type = Math.max(0.8 * rem, Math.min(tall * 0.25, wide * 0.145));
  const [across, down] = [width - (side ? 2 * wide : 0), height - 2 * tall];
  return {
    class: classes("circle", stacked && "stacked", !side && "no-sides", seats.length > 12 && "many"),
    style: {
      "--wide": `${((100 * wide) / width).toFixed(3)}%`,
      "--tall": pixels(tall),
      "--reach-x": pixels((width - wide) / 2),
      "--reach-y": pixels((height - tall) / 2),
      "--type": pixels(type),
      "--news": pixels(stacked ? 0 : Math.min(Math.sqrt(across * down) / 19, down / 16)),
    },
    places: seatPlaces(seats.length, felt, size, order),
    names: seatNames(seats, { wide, tall, type, rem }),
  };
}

let last = { of: "", layout: null };

// Fitting the names is slow, and a move changes nothing that it depends on.
function layoutOf(seats, order) {
  const of = JSON.stringify([felt, order, seats.map(({ name }) => name)]);
  if (of !== last.of) last = { of, layout: layOut(seats, order) };
  return last.layout;
}

/** @param {State} state */
function seatButton(state, player, [x, y], { label, size }, { mine, chosen, cards, onSeat }) {
  const { seat, counters } = player;
  const variant = variantOf(state);
  const { way } = state.table;
  const card = cards[seat] ?? player.card ?? freshResult(state)?.cards[seat];
  const playing = state.phase !== "over";
  const deals = playing && seat === state.dealer;
  const hasLight = followsWords(state);
  const speaksFirst = !hasLight && !state.begun && seat === state.turn && !deals;
  const hasPaid = state.showdown?.open && state.result.losers.includes(seat);
  const virgin = playing && player.virgin;
  const won = state.winners.includes(seat);
  const isOut =
    state.phase === "draw" ? !state.drawing.includes(seat) : counters === 0 && !won && !player.through;
  const onclick = onSeat(seat);
  const unseen = [
    label !== player.name && !isUnnamed(player) && player.name,
    deals && say("page.dealer"),
    speaksFirst && say("page.first"),
    hasPaid && say("page.has-paid"),
    virgin && say("page.virgin"),
    card && cardName(variant, card),
  ];
  return h(
    "button",
    {
      type: "button",
      class: classes(
        "seat",
        hasLight && seat === state.turn && "turn",
        seat === state.ask?.asker && "asker",
        seat === mine && "mine",
        isOut && "out",
        seat === chosen && "chosen",
        way !== "coins" && freshResult(state)?.losers.includes(seat) && "lost",
        hasPaid && "paid",
        player.offered && "offered",
        won && "winner",
      ),
      style: { "--x": x.toFixed(4), "--y": y.toFixed(4) },
      "data-seat": seat,
      "aria-disabled": !onclick && "true",
      onclick,
    },
    h("span", { class: "name", style: { "font-size": pixels(size) } }, label),
    " ",
    h(
      "span",
      { class: "holdings" },
      deals && h("span", { class: "dealer", "aria-hidden": "true" }, say("page.dealer-mark")),
      speaksFirst && h("span", { class: "first", "aria-hidden": "true" }, say("page.first-mark")),
      won
        ? h("span", { class: "pips" }, say(state.heat?.advance > 1 ? "page.through" : "page.winner"))
        : counters !== undefined && pips(player),
      virgin && h("span", { class: "virgin", "aria-hidden": "true" }, "★"),
      card && h("span", { key: card, class: "turned", "aria-hidden": "true" }, miniCard(card, variant)),
    ),
    unseenText(unseen.filter(Boolean).join(", ")),
  );
}

// `mine` is drawn nearest, and `chosen` is lit. `cards` are shown though the table does not have them yet.
// `onSeat(seat)` gives what a tap on it does, or null. `centre` goes on the felt.
export function seatCircle(
  state,
  { mine = null, chosen = null, cards = {}, onSeat = (_seat) => null, centre = tableCentre(state) } = {},
) {
  const order = { nearest: mine ?? 1, clockwise: variantOf(state).clockwise };
  const layout = felt.width > 0 && layoutOf(state.seats, order);
  const seat = (player, index) =>
    seatButton(state, player, layout.places[index], layout.names[index], { mine, chosen, cards, onSeat });
  return h(
    "div",
    {
      class: layout ? layout.class : "circle",
      style: { "--pairs": Math.ceil(state.seats.length / 2), ...layout.style },
      created: (element) => measurer.observe(element),
    },
    layout && [
      state.seats.map(seat),
      centre,
      h(
        "div",
        { class: "effects", "aria-hidden": "true" },
        flyingCounters(state, layout.places),
        confetti(state),
      ),
    ],
  );
}
