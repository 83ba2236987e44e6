// The last verdict, which stays up through the next hand, and the last thing that happened.

import { action } from "./controls.js";
import { classes, h } from "./dom.js";
import { freshResult } from "./showdown.js";
import { say, wording } from "./words.js";

// Where there is a headline, only a screen reader is told these.
const SAID_BY_THE_HEADLINE = ["now-deal", "now-speak"];

export const followsWords = (state) => state.table?.way === "words";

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

// Under the verdict: that its showdown is open, or else the way to add a loser to it.
function showdownLine({ showdown }, { onNextHand, onAlsoLost }) {
  if (!showdown?.open) return onAlsoLost && action(say("play.also-lost"), onAlsoLost, "also-lost");
  return h(
    "div",
    { key: showdown.hand, class: "showdown-open", style: { "--open-for": `${showdown.seconds}s` } },
    h("p", {}, say(showdown.also.length ? "play.anyone-else" : "play.showdown-open")),
    onNextHand && action(say("play.next-hand"), onNextHand),
  );
}

function latest(state, headlined) {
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
          { class: headlined && SAID_BY_THE_HEADLINE.includes(advice.kind) ? "unseen" : "advice" },
          tell([advice]),
        ),
    )
  );
}

// What stands until it is answered or settled.
function notices(state, offered) {
  const { tell } = wording(state);
  const hasButton = ({ seat }) => offered.includes(seat);
  const shown = state.notices.filter((notice) => !(notice.kind.startsWith("may-") && hasButton(notice)));
  return shown.length > 0 && h("p", { class: "notices" }, tell(shown));
}

// `offered` are the seats whose offer to return has a button on this page. Each `on…` adds its button.
export function news(
  state,
  { onCorrect = null, onNextHand = null, onAlsoLost = null, offered = [], headlined = false } = {},
) {
  const told = [verdict(state, onCorrect), showdownLine(state, { onNextHand, onAlsoLost })];
  return freshResult(state) && state.phase !== "over"
    ? [told, latest(state, headlined), notices(state, offered)]
    : [latest(state, headlined), notices(state, offered), told];
}
