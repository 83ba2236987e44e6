// Line icons, and the round buttons that carry them.

import { h } from "./dom.js";

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  down: "M12 3v9m-4-4 4 4 4-4M4 16h16v5H4z",
  fine: "M12 3a9 9 0 1 0 .01 0M8 12h8",
  coins: "M9 9a6 6 0 1 0 .01 0M9.5 5.5a6 6 0 1 1 9 7.5",
  words: "M4 5h16v11h-9l-4 4v-4H4z",
  cards: "M5 7h10v14H5zM9 3h10v14",
  turn: "M4 12h13m-5-5 5 5-5 5M21 5v14",
  drag: "M9 6h.01M15 6h.01M9 12h.01M15 12h.01M9 18h.01M15 18h.01",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
  menu: "M4 6h16M4 12h16M4 18h16",
  code: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2zM14 20h.01M20 14h.01",
  guide: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 17h.01",
  leave: "M10 4H5v16h5m4-12 4 4-4 4m-5-4h9",
  close: "M6 6l12 12M18 6 6 18",
  earlier: "m6 15 6-6 6 6",
  later: "m6 9 6 6 6-6",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  clockwise: "M20 12a8 8 0 1 1-3-6l3 3m0-5v5h-5",
  anticlockwise: "M4 12a8 8 0 1 0 3-6L4 9m0-5v5h5",
};

export function icon(name) {
  return h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: ICONS[name] }),
  );
}

export function iconButton(name, label, onclick, disabled = false) {
  return h("button", { type: "button", class: "round", "aria-label": label, onclick, disabled }, icon(name));
}
