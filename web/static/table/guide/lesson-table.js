// The guided game's table: each seat with its counters and its card, face up or down.

import { face, pips } from "../../lib/cards-and-counters.js";
import { classes, h } from "../../lib/dom.js";
import { cardName, say } from "../../lib/words.js";

// Each seat's row and column. The learner sits at the bottom left.
const ANTICLOCKWISE = ["2 / 1", "2 / 2", "1 / 2", "1 / 1"];
const CLOCKWISE = ["2 / 1", "1 / 1", "1 / 2", "2 / 2"];

// `ending` is given once the cards are turned over.
export function lessonTable({ lesson, number, beat, ending, variant }) {
  const { dealer } = lesson.hands[number];
  const count = beat.counters.length;
  const corners = lesson.clockwise ? CLOCKWISE : ANTICLOCKWISE;
  const place = (counters, index) => {
    const seat = index + 1;
    const notes = [seat === lesson.learner && say("lesson.you"), seat === dealer && say("page.dealer")];
    return h(
      "li",
      {
        class: classes(
          "place",
          seat === beat.turn && "speaks",
          ending?.losers.includes(seat) && "loses",
          ending?.winners.includes(seat) && "wins",
        ),
        style: { "--corner": corners[(index * corners.length) / count] },
        "data-seat": seat,
      },
      h(
        "div",
        { class: "who" },
        h("b", {}, lesson.players[index]),
        h("small", {}, notes.filter(Boolean).join(", ")),
        pips({ counters }),
      ),
      card(beat.cards[seat], variant),
    );
  };
  return h(
    "div",
    { class: "felt" },
    h("p", {}, say("lesson.progress", { number: number + 1, high: lesson.hands.length })),
    h("ul", {}, beat.counters.map(place)),
  );
}

function card(token, variant) {
  if (!token) return h("div", { class: "card back", role: "img", "aria-label": say("lesson.face-down") });
  const props = { key: token, class: "card", role: "img", "aria-label": cardName(variant, token) };
  return h("div", props, face(token, variant));
}
