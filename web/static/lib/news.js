// The last verdict, which stays up through the next hand, and the last thing that happened.

import { action } from "./controls.js";
import { classes, h } from "./dom.js";
import { freshResult } from "./showdown.js";
import { say, wording } from "./words.js";

// Only a screen reader is told these.
const SAID_BY_THE_HEADLINE = ["now-deal", "now-speak"];

export const followsWords = (state) => state.table?.way === "words";

/** @param {State} state */
function verdict(state, onCorrect) {
  const { tell } = wording(state);
  const { result } = state;
  if (!result?.reasons.length) return null;
  return h(
    "div",
    { key: result.hand, class: classes("verdict", onCorrect && "fixable", !freshResult(state) && "earlier") },
    h(
      "p",
      {},
      !freshResult(state) && h("b", {}, `${say("page.hand", { number: result.hand })} · `),
      tell(result.reasons),
    ),
    onCorrect && h("button", { type: "button", class: "fix", onclick: onCorrect }, say("play.correct")),
  );
}

/** @param {State} state */
function latest(state) {
  const { tell } = wording(state);
  // Once a hand is scored, its verdict says more than the last card entered.
  const advice =
    followsWords(state) && !state.tavern && !state.seats.some(({ offered }) => offered) && state.advice;
  const unsaid = advice
    ? ["asks", "asks-pack", ...(advice.kind === "now-past-the-horse" ? ["skip"] : [])]
    : [];
  unsaid.push("covers", "agreed"); // their notices say the same
  const facts = state.news.filter(({ kind }) => (kind !== "shown" || state.begun) && !unsaid.includes(kind));
  const text = tell(state.undone ? [{ kind: "taken-back" }, ...state.taken_back] : facts);
  const urgent =
    state.undone || state.phase === "over" || facts.some((fact) => /^(fine|run-)/.test(fact.kind));
  return (
    (text || advice) &&
    h(
      "p",
      { class: "news" },
      h("span", { class: urgent && "urgent" }, text),
      " ",
      advice &&
        h(
          "span",
          { class: SAID_BY_THE_HEADLINE.includes(advice.kind) ? "unseen" : "advice" },
          tell([advice]),
        ),
    )
  );
}

// What stands until it is answered or settled.
/** @param {State} state */
function notices(state, offered) {
  const { tell } = wording(state);
  const hasButton = (notice) => offered.includes(notice.seat);
  const shown = state.notices.filter((notice) => !(notice.kind.startsWith("may-") && hasButton(notice)));
  return shown.length > 0 && h("p", { class: "notices" }, tell(shown));
}

// `offered` are the seats whose offer to return has a button on this page. Each `on…` adds its button.
/** @param {State} state */
export function news(state, { onCorrect, onAlsoLost, offered }) {
  const hasClosed = state.showdown && !state.showdown.open;
  const told = [
    verdict(state, onCorrect),
    hasClosed && onAlsoLost && action(say("play.also-lost"), onAlsoLost, "also-lost"),
  ];
  return freshResult(state) && state.phase !== "over"
    ? [told, latest(state), notices(state, offered)]
    : [latest(state), notices(state, offered), told];
}
