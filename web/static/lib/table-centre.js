// The middle of the table: whose word it is, the last verdict, and the pool.

import { classes, h } from "./dom.js";
import { followsWords, news } from "./news.js";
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
  if (!state.begun || !followsWords(state)) return [nameOf(state.dealer), say("play.deals")];
  if (state.tavern) return [nameOf(state.tavern.seat), say("play.decides")];
  if (!ask) return [nameOf(turn), say("play.speaks")];
  if (!ask.holder) return [nameOf(ask.asker), say("play.draws")];
  return [nameOf(turn), say(ask.backwards ? "play.offered-by" : "play.answers", { seat: ask.asker })];
}

// With no words there is no turn light to show it.
function firstSpeaker(state) {
  const shown = state.turn && !state.begun && !followsWords(state);
  return (
    shown && h("p", { class: "first-speaker" }, wording(state).say("play.speaks-first", { seat: state.turn }))
  );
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

// `first` goes above everything else, and `last` stays in one place below it. The other options are those of `news`.
export function tableCentre(
  state,
  { first = null, last = null, ...options } = /** @type {Record<string, any>} */ ({}),
) {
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
      firstSpeaker(state),
      reveal(state),
      h("table-news", { "aria-live": "polite" }, news(state, { ...options, headlined: true })),
    ),
    last,
    footer(state),
  );
}
