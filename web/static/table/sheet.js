// The sheet that slides up for what is not needed in every hand. The browser's Back closes it.

import { outcomeLine } from "../lib/banners.js";
import { dialog } from "../lib/dialog.js";
import { live } from "../lib/live-table.js";
import { store } from "../lib/page.js";
import { toastLine } from "../lib/toast.js";
import { say } from "../lib/words.js";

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

function contentsOf({ name, data, version }, module, given) {
  if (!module) return { title: say("page.loading") };
  const edit = (changes) => opened.set({ data: { ...opened.data, ...changes } });
  const stale = version !== given.state.version;
  return module[`${name}Sheet`]({ ...given, data, edit, stale, open: openSheet, close: closeSheet });
}

// `sheets` gives each sheet's module, by name. `given` are the `state`, `role` and `variant` that they all get.
export function sheet(sheets, given) {
  const shown = opened.name && contentsOf(opened, sheets[opened.name](), given);
  const contents = [toastLine(), outcomeLine(), shown?.contents];
  return dialog(shown && { key: opened.name, title: shown.title, contents }, closeSheet);
}

export function showOrHideSheet(holder) {
  const element = holder.querySelector("dialog");
  const wanted = element?.childElementCount > 0;
  if (wanted && !element.open) element.showModal();
  if (!wanted) {
    element?.close();
    closeSheet();
  }
}
