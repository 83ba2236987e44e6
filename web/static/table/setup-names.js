// Who sits where: typed, pasted, or picked from the regulars.

import { hint } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { page } from "../lib/page.js";
import { draft, edit } from "./setup-draft.js";
import { evening, tableSay } from "./view.js";

// More than a table seats, so that a list that is too long can be seen and trimmed.
const MOST_ROWS = 100;

function spliceNames(index, removed, ...added) {
  const names = [...draft.names];
  names.splice(index, removed, ...added);
  edit({ names: names.slice(0, MOST_ROWS) });
}

// One name a line, as in a message or a spreadsheet; or all on one line, between commas.
function namesIn(text) {
  const lines = text.trim().split(/[\r\n]+/);
  return (lines.length > 1 ? lines : text.split(/[,;\t]/))
    .map((name) =>
      name
        .replace(/^\s*(?:\d+[.)\t]|[-*•])\s*|[,;\s]+$/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter(Boolean);
}

function paste(event, index) {
  const names = namesIn(event.clipboardData.getData("text"));
  if (names.length < 2) return;
  event.preventDefault();
  const before = draft.names.slice(0, draft.names[index] ? index + 1 : index);
  spliceNames(0, Infinity, ...before, ...names, ...draft.names.slice(index + 1).filter(Boolean));
}

// A comma ends a name, which also catches a list that a phone's keyboard pastes as typing.
function type(event, index) {
  const { value } = event.target;
  if (!/[,;\n]/.test(event.data ?? "")) return spliceNames(index, 1, value);
  const names = namesIn(value);
  const blanks = draft.names.slice(index + 1).findIndex(Boolean);
  spliceNames(index, Math.min(names.length, blanks < 0 ? Infinity : blanks + 1), ...names);
  focusName(index + names.length - (/[,;]\s*$/.test(value) ? 0 : 1));
}

function focusName(index) {
  if (index === draft.names.length && index < page.limits.most) spliceNames(index, 0, "");
  document.querySelectorAll(".names input")[index]?.focus();
}

function nameRow(name, index) {
  const { names } = draft;
  const number = index + 1;
  const swapWithNext = (first) => () => spliceNames(first, 2, names[first + 1], names[first]);
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (name || number < names.length) focusName(number);
  };
  const label = tableSay("word.seat", { number });
  return h(
    "li",
    {},
    h("input", {
      value: name,
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      autocapitalize: "words",
      enterkeyhint: "next",
      oninput: (event) => type(event, index),
      onpaste: (event) => paste(event, index),
      onkeydown,
    }),
    iconButton("earlier", tableSay("setup.up", { number }), swapWithNext(index - 1), index === 0),
    iconButton("later", tableSay("setup.down", { number }), swapWithNext(index), number === names.length),
    iconButton(
      "close",
      tableSay("setup.remove", { number }),
      () => spliceNames(index, 1),
      names.length <= page.limits.fewest,
    ),
  );
}

function regular(name) {
  const seated = draft.names.indexOf(name);
  const blank = draft.names.indexOf("");
  const onclick = () =>
    seated >= 0 ? spliceNames(seated, 1, "") : spliceNames(blank < 0 ? draft.names.length : blank, 1, name);
  const props = {
    type: "button",
    class: classes("chip", seated >= 0 && "done"),
    "aria-pressed": String(seated >= 0),
  };
  return h("button", { ...props, onclick }, name);
}

export function players() {
  const count = draft.names.length;
  const regulars = evening.value?.regulars ?? [];
  return [
    h(
      "div",
      { class: "stepper" },
      h("span", {}, tableSay("setup.players")),
      iconButton(
        "minus",
        tableSay("setup.fewer"),
        () => spliceNames(count - 1, 1),
        count <= page.limits.fewest,
      ),
      h("output", {}, count),
      iconButton("plus", tableSay("setup.more"), () => spliceNames(count, 0, ""), count >= page.limits.most),
    ),
    hint(tableSay("setup.hint")),
    h("ol", { class: "names" }, draft.names.map(nameRow)),
    h(
      "div",
      { class: "stack" },
      regulars.length > 0 && [
        h(
          "div",
          { class: "chips", role: "group", "aria-label": tableSay("setup.regulars") },
          regulars.map(regular),
        ),
        hint(tableSay("setup.same-name")),
      ],
    ),
  ];
}
