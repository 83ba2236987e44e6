// A question in a sheet of its own, which may stand over another. It is answered as a promise.

import { action, row } from "../lib/controls.js";
import { h, patch } from "../lib/dom.js";
import { say } from "../lib/words.js";

// `contents` gets the function that gives the answer. Closing the sheet answers null.
export function ask(title, contents) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", title);
  return new Promise((resolve) => {
    const answer = (value) => {
      dialog.remove();
      resolve(value);
    };
    dialog.onclose = () => answer(null);
    dialog.addEventListener("click", (event) => event.target === dialog && answer(null));
    const heading = h("h2", { tabindex: -1 }, title);
    patch(dialog, h("div", { class: "sheet asking" }, heading, contents(answer)));
    dialog.showModal();
    // Not a button, which the Enter that asked the question could press.
    /** @type {HTMLElement} */
    const first = dialog.querySelector("input:required, [autofocus]") ?? dialog.querySelector("h2");
    first.focus();
  });
}

export function cancelButton(answer) {
  return action(say("who.cancel"), () => answer(null));
}

export function askYesOrNo(title, contents, yes) {
  return ask(title, (answer) => [
    contents,
    row(
      cancelButton(answer),
      action(yes, () => answer(true), "main"),
    ),
  ]);
}
