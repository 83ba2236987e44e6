// A message that shows for a few seconds.

import { classes, h } from "./dom.js";
import { store } from "./page.js";

const shown = store({ message: null, good: false });
let timer;

export function toast(message, good = false) {
  clearTimeout(timer);
  timer = setTimeout(clearToast, 3000 + 40 * message.length);
  shown.set({ message, good });
}

export function clearToast() {
  if (shown.message) shown.set({ message: null });
}

export function toastLine() {
  return (
    shown.message && h("p", { class: classes("toast", shown.good && "good"), role: "alert" }, shown.message)
  );
}
