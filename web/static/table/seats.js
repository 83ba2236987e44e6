// The table from above. While cards are being entered it folds into rows, to leave them room.

import { miniCard } from "../lib/cards.js";
import { unseenText } from "../lib/controls.js";
import { pips } from "../lib/counters.js";
import { classes, h } from "../lib/dom.js";
import { live, move } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { mount } from "../lib/store.js";
import { variantOf } from "../lib/variants.js";
import { cardName, heatName, money, shortNames } from "../lib/words.js";
import { cardSeat, hasRole, isScorer, isSettingUp, mayAct, mySeat, takeSeat, takesCards } from "./role.js";
import { nameOf, tableSay, view } from "./view.js";

const SIZES = [
  { upTo: 8, name: "few", letters: 9 },
  { upTo: 12, name: "some", letters: 7 },
  { upTo: 20, name: "many", letters: 5 },
];
// More than 12 seats would not fit round a circle above the buttons, so they sit at a long table.
const LONG_TABLE = [
  ...[0, 1, 2, 3].map((x) => [x, 2]),
  ...[1, 0, -1].map((y) => [3, y]),
  ...[3, 2, 1].map((x) => [x, -2]),
].map(([x, y]) => [x / 3, y / 2]);
LONG_TABLE.push(...LONG_TABLE.map(([x, y]) => [-x, -y]));

function tapAction(state, { seat, counters }) {
  if (!page.plays || page.board || state.phase === "over") return null;
  if (!hasRole(state)) return () => takeSeat(seat);
  if (!mayAct(state)) return null;
  const choose = () => view.set({ chosenSeat: seat });
  if (state.phase === "draw") {
    if (!state.drawing.includes(seat)) return null;
    return view.drawCards ? choose : () => move(`dealer ${seat}`);
  }
  if (!counters) return null;
  if (takesCards(state)) return isScorer(state) ? choose : null;
  const moves = state.legal.includes("turn") && (seat !== state.turn || state.ask);
  return moves ? () => move(`turn ${seat}`) : null;
}

// Play runs anticlockwise, and this phone's own seat is nearest to it.
function place(state, seat) {
  const count = state.seats.length;
  const way = ((seat - ((!page.board && mySeat(state)) || 1) + count) % count) / count;
  if (count > 12) return LONG_TABLE[Math.round(way * LONG_TABLE.length)];
  return [Math.sin(2 * Math.PI * way), Math.cos(2 * Math.PI * way)];
}

function seatButton(state, player, label, chosen) {
  const { seat, counters } = player;
  const [x, y] = place(state, seat);
  const drawing = state.phase === "draw";
  const card = drawing ? view.drawCards?.[seat] : player.card;
  const deals = seat === state.dealer && state.phase !== "over";
  const won = state.winners.includes(seat);
  const justPaid = !state.begun && state.phase !== "over" && state.result?.losers.includes(seat);
  const onclick = tapAction(state, player);
  const unseen = [
    label !== nameOf(seat) && nameOf(seat),
    deals && tableSay("page.dealer"),
    player.virgin && tableSay("page.virgin"),
    card && cardName(variantOf(state), card),
  ];
  return h(
    "button",
    {
      type: "button",
      class: classes(
        "seat",
        seat === state.turn && "turn",
        seat === state.ask?.asker && "asker",
        seat === mySeat(state) && "mine",
        (drawing ? !state.drawing.includes(seat) : !counters && !won && !player.through) && "out",
        seat === chosen && "chosen",
        justPaid && "paid",
        player.offered && "offered",
        won && "winner",
      ),
      style: { "--x": x.toFixed(4), "--y": y.toFixed(4) },
      "data-seat": seat,
      "aria-disabled": !onclick && "true",
      onclick,
    },
    h("span", { class: "name" }, label),
    pips(player),
    deals && h("span", { class: "dealer", "aria-hidden": "true" }, tableSay("page.dealer-mark")),
    player.virgin && state.phase !== "over" && h("span", { class: "virgin", "aria-hidden": "true" }, "★"),
    card && miniCard(card, variantOf(state)),
    unseenText(unseen.filter(Boolean).join(", ")),
  );
}

function askArrow(state) {
  if (!state.ask) return null;
  const at = (seat, reach) => place(state, seat).map((part) => (part * reach).toFixed(1));
  const { asker, holder } = state.ask;
  const tip = holder ? at(holder, 94) : at(asker, 70);
  const bend = place(state, asker).map((part, axis) => ((part * 94 + Number(tip[axis])) * 0.4).toFixed(1));
  return h(
    "svg",
    { class: "ask", viewBox: "-100 -100 200 200", preserveAspectRatio: "none", "aria-hidden": "true" },
    h("path", { d: `M${at(asker, 94)}${holder ? `Q${bend} ` : "L"}${tip}` }),
    h("path", { class: "tip", d: `M${tip}h0` }),
  );
}

function headline(state) {
  const { ask, turn } = state;
  const count = state.winners.length;
  if (count)
    return [
      state.winners.map(nameOf).join(", "),
      state.heat?.advance > 1 ? tableSay("play.qualify") : tableSay("play.wins", { count }),
    ];
  if (state.phase === "over") return [tableSay("page.over")];
  if (state.phase === "draw") return [tableSay("page.draw")];
  if (state.phase === "showdown") return [tableSay("play.cards-down")];
  if (!turn) return [nameOf(state.dealer), tableSay("play.last-in")];
  if (!state.table.tracking)
    return [nameOf(state.dealer), tableSay("play.deals"), tableSay("play.first", { seat: turn })];
  if (!ask) return [nameOf(turn), tableSay("play.speaks")];
  if (!ask.holder) return [nameOf(ask.asker), tableSay("play.draws")];
  return [nameOf(turn), tableSay(ask.backwards ? "play.offered-by" : "play.answers", { seat: ask.asker })];
}

function centre(state) {
  const [main, ...more] = headline(state);
  return h(
    "div",
    { class: classes("centre", state.winners.length > 0 && "won") },
    state.heat && h("span", { class: "eyebrow" }, heatName(state.heat)),
    state.hand > 0 && h("span", { class: "eyebrow" }, tableSay("page.hand", { number: state.hand })),
    h("strong", {}, main),
    more.map((line) => h("span", { class: "doing" }, line)),
    state.pool > 0 &&
      h("span", { class: "pool" }, `${tableSay("page.pool")} `, h("b", {}, money(state.pool, state.unit))),
  );
}

mount("seat-circle", () => {
  const { state } = live;
  if (!state || isSettingUp(state)) return null;
  if (state.phase === "idle") return h("p", { class: "notice" }, tableSay("page.waiting"));
  const chosen = !page.board && mayAct(state) && cardSeat(state);
  const size = SIZES.find(({ upTo }) => state.seats.length <= upTo);
  const labels = shortNames(
    state.seats,
    page.board ? Math.max(size.letters, 8) : Math.max(size.letters, chosen ? 6 : 0),
  );
  return h(
    "div",
    { class: classes(chosen ? "rows" : "circle", size.name, view.settling && "settling") },
    !chosen && askArrow(state),
    !chosen && centre(state),
    state.seats.map((player, index) => seatButton(state, player, labels[index], chosen)),
  );
});
