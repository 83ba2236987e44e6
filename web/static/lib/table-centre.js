// The middle of the table: whose word it is, the last verdict, and the pool.

import { action } from "./controls.js";
import { classes, h } from "./dom.js";
import { followsWords, news } from "./news.js";
import { freshResult, reveal } from "./showdown.js";
import { heatName, say, wording } from "./words.js";

/** @param {State} state */
function headline(state) {
  const { say, labelOf } = wording(state);
  const { ask, turn } = state;
  const count = state.winners.length;
  if (count) {
    const names = state.winners.map(labelOf).join(", ");
    return [names, state.heat?.advance > 1 ? say("play.qualify") : say("play.wins", { count })];
  }
  if (state.phase === "over") return [say("page.over")];
  if (state.phase === "draw") return [say("page.draw")];
  if (state.phase === "showdown" && !state.sides?.length) return [say("play.cards-down")];
  if (!turn) return [labelOf(state.dealer), say(state.sides?.length ? "play.deals" : "play.last-in")];
  if (!state.begun || !followsWords(state)) return [labelOf(state.dealer), say("play.deals")];
  if (state.tavern) return [labelOf(state.tavern.seat), say("play.decides")];
  if (!ask) return [labelOf(turn), say("play.speaks")];
  if (!ask.holder) return [labelOf(ask.asker), say("play.draws")];
  return [labelOf(turn), say(ask.backwards ? "play.offered-by" : "play.answers", { seat: ask.asker })];
}

const longestWord = (text) => Math.max(...text.split(" ").map((word) => word.length));

// With no words there is no turn light to show it.
/** @param {State} state */
function firstSpeaker(state) {
  const shown = state.turn && !state.begun && !followsWords(state);
  return shown && h("p", {}, wording(state).say("play.speaks-first", { seat: state.turn }));
}

/** @param {State} state */
function footer(state) {
  const pool = wording(state).amount(state.pool, state.stakes);
  return h(
    "div",
    { class: "pool" },
    state.heat && h("span", {}, heatName(state.heat)),
    state.hand > 0 && h("span", {}, say("page.hand", { number: state.hand })),
    state.stakes > 0 && !state.heat && h("span", {}, `${say("page.pool")} `, h("b", {}, pool)),
  );
}

// It stands outside the news, which may scroll. Who paid is in the verdict, and on their seats.
function openShowdown({ showdown, phase }, canAddALoser, onNextHand) {
  if (!showdown?.open) return null;
  return h(
    "div",
    { key: showdown.hand, class: "showdown-open", style: { "--open-for": `${showdown.seconds}s` } },
    h("p", {}, say(canAddALoser ? "play.anyone-else" : "play.showdown-open")),
    onNextHand && action(say(phase === "over" ? "play.nobody-else" : "play.next-hand"), onNextHand),
  );
}

// `first` goes above everything else, and `last` stays in one place below it. The rest are as in `news`.
/** @param {State} state */
export function tableCentre(
  state,
  { first = null, last = null, onNextHand = null, onCorrect = null, onAlsoLost = null, offered = [] } = {},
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
      h(
        "p",
        { class: "headline" },
        h("strong", { style: { "--letters": longestWord(main) } }, main),
        " ",
        doing,
      ),
      firstSpeaker(state),
      reveal(state),
      h("table-news", { "aria-live": "polite" }, news(state, { onCorrect, onAlsoLost, offered })),
    ),
    openShowdown(state, Boolean(onAlsoLost), onNextHand),
    last,
    footer(state),
  );
}
