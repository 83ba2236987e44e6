// The sheet that slides up for what is not needed in every hand. The browser's Back closes it.

import { outcomeLine } from "../lib/banners.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { live } from "../lib/live-table.js";
import { onDemand } from "../lib/on-demand.js";
import { store } from "../lib/store.js";
import { toastLine } from "../lib/toast.js";
import { say } from "../lib/words.js";

// Each module exports `NAMESheet`, which gives a title and contents, or null once the game has left it behind.
const SHEETS = {
  agree: onDemand(() => import("./sheets/shares.js")),
  alsoLost: onDemand(() => import("./sheets/also-lost.js")),
  confirm: onDemand(() => import("./sheets/confirm.js")),
  correct: onDemand(() => import("./sheets/correct.js")),
  counters: onDemand(() => import("./sheets/counters.js")),
  fee: onDemand(() => import("./sheets/shares.js")),
  gain: onDemand(() => import("./sheets/counters.js")),
  guide: onDemand(() => import("./guide/guide-sheet.js")),
  invite: onDemand(() => import("./sheets/menu.js")),
  lastGame: onDemand(() => import("./sheets/confirm.js")),
  menu: onDemand(() => import("./sheets/menu.js")),
  misdeal: onDemand(() => import("./sheets/confirm.js")),
  night: onDemand(() => import("./sheets/night.js")),
  people: onDemand(() => import("./sheets/people.js")),
  rest: onDemand(() => import("./sheets/confirm.js")),
  returns: onDemand(() => import("./sheets/shares.js")),
  ring: onDemand(() => import("./sheets/ring.js")),
  role: onDemand(() => import("./sheets/role.js")),
  score: onDemand(() => import("./sheets/score.js")),
  settings: onDemand(() => import("./sheets/menu.js")),
  story: onDemand(() => import("./sheets/story.js")),
  turn: onDemand(() => import("./sheets/turn.js")),
};

// `data` is the sheet's own, and lasts while it is open. `version` is the table's when it was opened.
const opened = store({ name: null, data: {}, version: 0 });
let goingBack = false;

export const isSheetOpen = () => opened.name !== null;

export function openSheet(name, data = {}) {
  if (!opened.name && !goingBack) history.pushState("sheet", "");
  opened.set({ name, data, version: live.state.version });
}

export function closeSheet() {
  if (!opened.name) return;
  opened.set({ name: null });
  if (goingBack) return;
  goingBack = true;
  history.back();
}

addEventListener("popstate", () => {
  if (!goingBack) opened.set({ name: null });
  else if (opened.name) history.pushState("sheet", ""); // another was opened meanwhile
  goingBack = false;
});

function contentsOf({ name, data, version }, given) {
  const module = SHEETS[name]();
  if (!module) return { title: say("page.loading") };
  const edit = (changes) => opened.set({ data: { ...opened.data, ...changes } });
  const stale = version !== given.state.version;
  return module[`${name}Sheet`]({ ...given, data, edit, stale, open: openSheet, close: closeSheet });
}

// `given` are the `state`, `role` and `variant` that every sheet gets.
export function sheet(given) {
  const shown = opened.name && contentsOf(opened, given);
  const onclick = (event) => event.target === event.currentTarget && closeSheet();
  return h(
    "dialog",
    { "aria-labelledby": "sheet-title", onclose: (event) => !event.target.open && closeSheet(), onclick },
    shown &&
      h(
        "div",
        { key: opened.name, class: "sheet" },
        h(
          "header",
          {},
          h("h2", { id: "sheet-title" }, shown.title),
          iconButton("close", say("page.close"), closeSheet),
        ),
        toastLine(),
        outcomeLine(),
        shown.contents,
      ),
  );
}

export function showOrHideSheet(element) {
  const dialog = element.querySelector("dialog");
  const wanted = dialog?.childElementCount > 0;
  if (wanted && !dialog.open) dialog.showModal();
  if (!wanted) {
    dialog?.close();
    closeSheet();
  }
}
