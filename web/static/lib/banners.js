// What stands between this phone and the game: no link, a refusal, or a fault in the box.

import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { redraw } from "./page.js";
import { toastLine } from "./toast.js";
import { settle, unconfirmed } from "./unconfirmed.js";
import { say } from "./words.js";

const seenAlerts = new Set(sessionStorage.seenAlerts?.split(" "));

function line(text, dismiss, kind = "") {
  return h(
    "div",
    { class: `alert ${kind}`, role: "alert" },
    h("p", {}, text),
    dismiss && iconButton("close", say("page.close"), dismiss),
  );
}

function alertLine(code) {
  return line(say(`fact.alert-${code}`), () => {
    sessionStorage.seenAlerts = [...seenAlerts.add(code)].join(" ");
    redraw();
  });
}

export function outcomeLine() {
  const { outcome } = unconfirmed;
  return outcome && line(say(`page.tap-${outcome}`), outcome !== "unknown" && (() => settle()), outcome);
}

export function banners({ online, shutOut = false, state = null, toasts = true }) {
  return [
    !online && h("p", { class: "offline", role: "status" }, say(shutOut ? "page.shut-out" : "page.offline")),
    toasts && toastLine(),
    outcomeLine(),
    state?.alerts.filter((code) => !seenAlerts.has(code)).map(alertLine),
  ];
}
