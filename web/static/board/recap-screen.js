// The recap of the night that has closed, in letters as large as the screen has room for.

import { h } from "../lib/dom.js";
import { recapLists } from "../lib/recap.js";
import { say } from "../lib/words.js";

const SMALLEST = 0.3;
const STEP = 0.95;

export function recapScreen(recap, showsCode) {
  return h(
    "div",
    { class: "recap" },
    h("header", {}, h("h2", {}, recap.title), h("p", {}, recap.subtitle)),
    h("div", { class: "lists" }, recapLists(recap)),
    h("footer", {}, say(showsCode ? "lobby.scan" : "page.waiting")),
  );
}

// Nobody can scroll a television.
export function fitRecap() {
  /** @type {HTMLElement} */
  const recap = document.querySelector(".recap");
  for (let size = 1.2; recap && size > SMALLEST; size *= STEP) {
    recap.style.fontSize = `${size}rem`;
    if (recap.scrollHeight <= recap.clientHeight) return;
  }
}
