// What stands between this phone and the game: no link, a refusal, or a fault in the box.

import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { redraw } from "./store.js";
import { toastLine } from "./toast.js";
import { say } from "./words.js";

const seenAlerts = new Set(sessionStorage.seenAlerts?.split(" "));

function alertLine(code) {
  const dismiss = () => {
    sessionStorage.seenAlerts = [...seenAlerts.add(code)].join(" ");
    redraw();
  };
  return h(
    "div",
    { class: "alert", role: "alert" },
    h("p", {}, say(`fact.alert-${code}`)),
    iconButton("close", say("page.close"), dismiss),
  );
}

export function banners({ online, shutOut = false, state = null, toasts = true }) {
  return [
    !online && h("p", { class: "offline", role: "status" }, say(shutOut ? "page.shut-out" : "page.offline")),
    toasts && toastLine(),
    state?.alerts.filter((code) => !seenAlerts.has(code)).map(alertLine),
  ];
}
