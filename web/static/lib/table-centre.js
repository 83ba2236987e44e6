// The middle of the table: whose word it is, the last verdict, and the pool.

import { classes, h } from "./dom.js";
import { news } from "./news.js";
import { freshResult, reveal } from "./showdown.js";
import { heatName, money, say, wording } from "./words.js";

function headline(state) {
  const { say, nameOf } = wording(state);
  const { ask, turn } = state;
  const count = state.winners.length;
  if (count) {
    const names = state.winners.map(nameOf).join(", ");
    return [names, state.heat?.advance > 1 ? say("play.qualify") : say("play.wins", { count })];
  }
  if (state.phase === "over") return [say("page.over")];
  if (state.phase === "draw") return [say("page.draw")];
  if (state.phase === "showdown" && !state.sides?.length) return [say("play.cards-down")];
  if (!turn) return [nameOf(state.dealer), say(state.sides?.length ? "play.deals" : "play.last-in")];
  if (!state.begun || state.table?.tracking === false) return [nameOf(state.dealer), say("play.deals")];
  if (!ask) return [nameOf(turn), say("play.speaks")];
  if (!ask.holder) return [nameOf(ask.asker), say("play.draws")];
  return [nameOf(turn), say(ask.backwards ? "play.offered-by" : "play.answers", { seat: ask.asker })];
}

function footer(state) {
  return h(
    "div",
    { class: "pool" },
    state.heat && h("span", {}, heatName(state.heat)),
    state.hand > 0 && h("span", {}, say("page.hand", { number: state.hand })),
    state.pool > 0 && h("span", {}, `${say("page.pool")} `, h("b", {}, money(state.pool, state.unit))),
  );
}

// `first` goes above everything else. The other options are those of `news`.
export function tableCentre(state, { first = null, onCorrect = null, offered = [] } = {}) {
  const [main, doing] = headline(state);
  const won = state.winners.length > 0;
  // A fresh verdict has the stage, and the headline makes room for it.
  const scored = !won && freshResult(state)?.reasons.length > 0;
  const letters = wording(state).tell([
    ...(state.result?.reasons ?? []),
    ...state.news,
    ...state.notices,
  ]).length;
  return h(
    "div",
    {
      class: classes(
        "centre",
        won && "won",
        scored && "scored",
        letters > 130 && "dense",
        letters > 230 && "denser",
      ),
    },
    h(
      "div",
      { class: "told", tabindex: 0, role: "group", "aria-label": say("page.news") },
      first,
      h("p", { class: "headline" }, h("strong", {}, main), " ", doing),
      reveal(state),
      h("table-news", { "aria-live": "polite" }, news(state, { onCorrect, offered, headlined: true })),
    ),
    footer(state),
  );
}
