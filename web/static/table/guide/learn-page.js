// "Learn in three minutes": the guided game's story, and its buttons.

import { cardDescriptions, miniCard } from "../../lib/cards-and-counters.js";
import { action, linkItem, row, unseenText } from "../../lib/controls.js";
import { classes, h } from "../../lib/dom.js";
import { mount, page } from "../../lib/page.js";
import { guardEveryTap } from "../../lib/tap-guard.js";
import { variantNamed } from "../../lib/variants.js";
import { cardName, say } from "../../lib/words.js";
import { deal, lesson, play, progress, turnOver } from "./lesson-progress.js";
import { lessonTable } from "./lesson-table.js";

const variant = variantNamed(lesson.variant);
const isOver = () => progress.number === lesson.hands.length;

function cardOrder() {
  const entry = (token) => h("li", {}, miniCard(token, variant), unseenText(cardName(variant, token)));
  return [h("p", {}, say("lesson.order")), h("ol", { class: "order" }, lesson.order.map(entry))];
}

function story({ number, scene, beats, waiting, turnedOver }) {
  const { intro, shows_order, teaches } = lesson.hands[number];
  const coach = (text) => h("p", { key: text, class: "coach" }, text);
  const told = (beat) => beat.lines.length > 0 && h("p", {}, beat.lines.join(" "));
  return h(
    "div",
    { key: number },
    coach(intro),
    shows_order && cardOrder(),
    beats.map(told),
    !waiting && !turnedOver && coach(scene.prompt ?? say("lesson.cards-down")),
    turnedOver && [coach(scene.ending.remark), teaches.length > 0 && cardDescriptions(teaches, variant)],
  );
}

function recap() {
  const met = new Map(lesson.hands.flatMap(({ teaches }) => teaches.map((entry) => [entry.card, entry])));
  return h(
    "div",
    { key: "recap" },
    h("h2", {}, say("lesson.done")),
    cardOrder(),
    h("p", {}, say("lesson.recap")),
    cardDescriptions([...met.values()], variant),
  );
}

function buttons({ number, scene, waiting, turnedOver }) {
  const button = (name, label, onclick, main = false) =>
    action(label, onclick, classes(main && "main"), { "data-step": name });
  if (isOver()) {
    return [
      button("restart", say("lesson.restart"), () => deal(0)),
      linkItem(say("page.to-table"), `/tables/${page.table}`),
    ];
  }
  if (waiting) return null;
  if (scene.choices) {
    return scene.choices.map(({ verb, label, means, scene }) =>
      button(verb, [h("b", {}, label), " ", h("small", {}, means)], () => play(scene), true),
    );
  }
  if (!turnedOver) return button("turn-over", say("lesson.turn-over"), turnOver, true);
  const again = scene.ending.worth_replaying;
  const onwards = number + 1 < lesson.hands.length ? say("lesson.next") : say("lesson.finish");
  return [
    button("again", say("lesson.again"), () => deal(number), again),
    button("next", onwards, () => deal(number + 1), !again),
  ];
}

// The newest line stays in view.
function follow(element) {
  element.scrollTop = isOver() ? 0 : element.scrollHeight;
}

// A button that has gone takes the keyboard's focus with it.
function keepFocus(element) {
  if (progress.beats.length > 1 && document.activeElement === document.body) {
    element.querySelector("button")?.focus({ preventScroll: true });
  }
}

guardEveryTap();
deal(0);
mount("lesson-table", () => {
  if (isOver()) return null;
  const { number, scene, beats, turnedOver } = progress;
  const ending = turnedOver ? scene.ending : null;
  return lessonTable({ lesson, number, beat: beats[beats.length - 1], ending, variant });
});
mount("lesson-pad", () => row(buttons(progress)), keepFocus);
mount("lesson-story", () => (isOver() ? recap() : story(progress)), follow);
