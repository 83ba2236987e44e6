// What a correction will change, asked before it is made; and the trail of those that were.

import { action, hint, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { look, organise, proposed } from "./organising.js";

const SHOWN_AT_FIRST = 5;

export function preview() {
  if (!proposed.correction) return null;
  const { path, body, afterwards, changes } = proposed.correction;
  const drop = () => proposed.set({ correction: null });
  return h(
    "dialog",
    { "aria-label": say("tournament.changes"), onclose: drop },
    h(
      "div",
      { class: "sheet stack" },
      h("h2", {}, say("tournament.changes")),
      changes.map((text) => h("p", { class: "finding warning" }, text)),
      row(
        action(say("page.back"), drop),
        action(
          say("tournament.agree"),
          () => organise(path, { ...body, agreed: changes }, afterwards),
          "main",
        ),
      ),
    ),
  );
}

export function showPreview(element) {
  const dialog = element.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
}

export function trail({ trail: made }) {
  const correction = ({ number, changes, takes_back, taken_back }) =>
    h(
      "article",
      { key: number, class: "finding stack" },
      h("p", {}, h("b", {}, `${number}. `), changes.join(" ")),
      takes_back && hint(say("tournament.takes-back", { number: takes_back })),
      taken_back
        ? hint(say("tournament.taken-back"))
        : row(action(say("tournament.take-back"), () => organise("tournament/take-back", { number }))),
    );
  return [
    made.map(correction),
    made.length % SHOWN_AT_FIRST === 0 &&
      row(action(say("tournament.earlier-changes"), () => look({ trail: made.length + 4 * SHOWN_AT_FIRST }))),
  ];
}
