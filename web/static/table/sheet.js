// The sheet that slides up for what is not needed in every hand.

import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { live } from "../lib/live-table.js";
import { mount, redraw } from "../lib/store.js";
import { toastLine } from "../lib/toast.js";
import { variantNamed, variantOf } from "../lib/variants.js";
import { isSettingUp } from "./role.js";
import { draft } from "./setup-draft.js";
import { tableSay, view } from "./view.js";

const SHEETS = {
  agree: "sheets/shares",
  fee: "sheets/shares",
  correct: "sheets/mending",
  counters: "sheets/mending",
  guide: "guide/guide-sheet",
  invite: "sheets/menu",
  menu: "sheets/menu",
  role: "sheets/menu",
  night: "sheets/evening",
  people: "sheets/evening",
  story: "sheets/evening",
  ring: "sheets/ring",
};
const loaded = {};

function drawSheet(name, state) {
  if (!(name in loaded)) {
    loaded[name] = null;
    import(`./${SHEETS[name]}.js`).then((module) => {
      loaded[name] = module[`${name}Sheet`];
      redraw();
    });
  }
  const variant = (isSettingUp(state) && variantNamed(draft.variant)) || variantOf(state);
  return loaded[name] ? loaded[name]({ state, close, variant }) : { title: "…" };
}

function close() {
  if (view.sheet) view.set({ sheet: null });
}

function draw() {
  const { state } = live;
  const sheet = view.sheet && state && drawSheet(view.sheet, state);
  const onclick = (event) => event.target === event.currentTarget && close();
  return h(
    "dialog",
    { "aria-labelledby": "sheet-title", onclose: (event) => !event.target.open && close(), onclick },
    sheet &&
      h(
        "div",
        { key: view.sheet, class: "sheet" },
        h(
          "header",
          {},
          h("h2", { id: "sheet-title" }, sheet.title),
          iconButton("close", tableSay("page.close"), close),
        ),
        toastLine(),
        sheet.contents,
      ),
  );
}

mount("table-sheet", draw, (element) => {
  const dialog = element.querySelector("dialog");
  const wanted = dialog.childElementCount > 0;
  if (wanted && !dialog.open) dialog.showModal();
  if (!wanted && dialog.open) dialog.close();
});
