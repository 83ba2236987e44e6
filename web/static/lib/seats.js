// The table from above. Each seat keeps one place and one label from the draw to the pool.

import { miniCard } from "./cards.js";
import { unseenText } from "./controls.js";
import { pips } from "./counters.js";
import { classes, h } from "./dom.js";
import { isUnnamed } from "./labels.js";
import { seatPlaces, seatsOnEachSide } from "./seat-places.js";
import { confetti, flyingCounters, freshResult } from "./showdown.js";
import { tableCentre } from "./table-centre.js";
import { variantOf } from "./variants.js";
import { cardName, say, wording } from "./words.js";

// A label is never cut: its type shrinks until this many letters fit across the seat, on one line or two.
function lettersAcross(label) {
  if (label.length <= 12) return label.length;
  const longestWord = Math.max(...label.split(" ").map((word) => word.length));
  return Math.max(12, label.length / 2, longestWord > 16 ? longestWord / 2 : longestWord);
}

function seatButton(state, player, [x, y], { mine, chosen, cards, onSeat }) {
  const { seat, counters } = player;
  const variant = variantOf(state);
  const label = wording(state).nameOf(seat);
  const card = cards[seat] ?? player.card ?? freshResult(state)?.cards[seat];
  const playing = state.phase !== "over";
  const deals = playing && seat === state.dealer;
  const virgin = playing && player.virgin;
  const won = state.winners.includes(seat);
  const isOut =
    state.phase === "draw" ? !state.drawing.includes(seat) : counters === 0 && !won && !player.through;
  const onclick = onSeat(seat);
  const unseen = [
    label !== player.name && !isUnnamed(player) && player.name,
    deals && say("page.dealer"),
    virgin && say("page.virgin"),
    card && cardName(variant, card),
  ];
  return h(
    "button",
    {
      type: "button",
      class: classes(
        "seat",
        state.table?.tracking !== false && seat === state.turn && "turn",
        seat === state.ask?.asker && "asker",
        seat === mine && "mine",
        isOut && "out",
        seat === chosen && "chosen",
        freshResult(state)?.losers.includes(seat) && "paid",
        player.offered && "offered",
        won && "winner",
      ),
      style: { "--x": x.toFixed(4), "--y": y.toFixed(4) },
      "data-seat": seat,
      "aria-disabled": !onclick && "true",
      onclick,
    },
    h("span", { class: "name", style: { "--letters": lettersAcross(label) } }, label),
    " ",
    h(
      "span",
      { class: "holdings" },
      deals && h("span", { class: "dealer", "aria-hidden": "true" }, say("page.dealer-mark")),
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
  {
    mine = null,
    chosen = null,
    cards = {},
    onSeat = () => null,
    wide = false,
    centre = tableCentre(state),
  } = {},
) {
  const count = state.seats.length;
  const places = seatPlaces(count, { nearest: mine ?? 1, clockwise: variantOf(state).clockwise, wide });
  return h(
    "div",
    { class: classes("circle", count > 12 && "many"), style: { "--rows": seatsOnEachSide(count, wide) + 2 } },
    state.seats.map((player, index) =>
      seatButton(state, player, places[index], { mine, chosen, cards, onSeat }),
    ),
    centre,
    h("div", { class: "effects", "aria-hidden": "true" }, flyingCounters(state, places), confetti(state)),
  );
}
