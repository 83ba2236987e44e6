// The one dialog, which slides up from the bottom: the table's sheets, and every page's questions.

import { action, form, item, row } from "./controls.js";
import { h, patch } from "./dom.js";
import { iconButton } from "./icons.js";
import { say } from "./words.js";
import "./tap-guard.js";

// `shown` has a `title` and `contents`, and without it the dialog is empty. `close` is called for
// its close button, for Escape, and for a tap outside it.
export function dialog(shown, close) {
  const onclick = (event) => event.target === event.currentTarget && close();
  const onclose = (event) => !event.target.open && close();
  return h(
    "dialog",
    { "aria-label": shown?.title, onclick, onclose },
    shown &&
      h(
        "div",
        { key: shown.key, class: "sheet" },
        h(
          "header",
          {},
          h("h2", { tabindex: -1 }, shown.title),
          iconButton("close", say("page.close"), close),
        ),
        shown.contents,
      ),
  );
}

// The last row of a question: the way back, and any button that goes on.
export function backOr(close, onward = null) {
  return row(action(say("page.back"), close), onward);
}

// Asks in a dialog of its own, which may stand over another. `contents` gets the function that gives
// the answer, and the one that closes the dialog, which answers null.
function ask(title, contents) {
  const holder = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (value) => {
      holder.querySelector("dialog").close(); // which gives the focus back
      holder.remove();
      removeEventListener("popstate", close);
      resolve(value);
    };
    const close = () => answer(null);
    addEventListener("popstate", close); // the browser's Back has left what this asks about
    patch(holder, dialog({ title, contents: contents(answer, close) }, close));
    holder.querySelector("dialog").showModal();
    // Not a button, which the Enter that asked the question could press.
    /** @type {HTMLElement} */
    const first = holder.querySelector("input:required, [autofocus]") ?? holder.querySelector("h2");
    first.focus();
  });
}

// Resolves to true, or to null. `contents` may be one sentence.
export function askYesOrNo(title, contents, yes = title) {
  return ask(title, (answer, close) => [
    typeof contents === "string" ? h("p", {}, contents) : contents,
    backOr(
      close,
      action(yes, () => answer(true), "main"),
    ),
  ]);
}

// `choices` are [value, label]. Resolves to the value that was chosen, or to null.
export function askWhich(title, choices) {
  return ask(title, (answer, close) => [
    choices.map(([value, label]) => item(label, () => answer(value))),
    backOr(close),
  ]);
}

// Resolves to the form's fields by name, or to null.
export function askForm(title, submitLabel, ...fields) {
  const submit = h("button", { type: "submit", class: "action main" }, submitLabel);
  return ask(title, (answer, close) => form(answer, fields, backOr(close, submit)));
}
