// Which taps count. A second tap on the same spot does nothing, whatever has come to be under it.
// That holds in every dialog, and on the whole of a page that calls `guardEveryTap`.

import { store } from "./page.js";

const SECOND_TAP_MS = 500;
// For buttons marked `data-repeats`, such as the words: between a bounce, about 150 ms, and four taps a second.
const REPEAT_MS = 200;
const FINGER_PX = 32;
// Long enough to stop a finger that was already on its way to something else.
const SETTLE_MS = 350;

export const settling = store({ pad: false, seats: false });
const timers = {};
let last = null;
let guarded = "dialog";

export function guardEveryTap() {
  guarded = "html";
}

const repeats = (target) => target.closest("[data-repeats]") !== null;

function isSecondTap({ target, timeStamp, clientX, clientY }) {
  if (!last || !target.closest(guarded)) return false;
  if (Math.hypot(clientX - last.clientX, clientY - last.clientY) >= FINGER_PX) return false;
  return timeStamp - last.timeStamp < (last.repeats && repeats(target) ? REPEAT_MS : SECOND_TAP_MS);
}

function onClick(event) {
  const { target, timeStamp, clientX, clientY } = event;
  if (event.detail === 0) return; // a keyboard does not bounce
  if (target === last?.labelled) {
    last.labelled = null; // a label passes its tap on to its input, once
  } else if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const control = target.closest("label")?.control;
    const labelled = control === target ? null : control;
    last = { target, timeStamp, clientX, clientY, labelled, repeats: repeats(target) };
  }
}

// A field takes the focus, and a list opens, before the click. Two taps in one field still select a word.
function onPress(event) {
  if (last) last.labelled = null;
  if (isSecondTap(event) && event.target !== last.target) event.preventDefault();
}

addEventListener("click", onClick, true);
addEventListener("mousedown", onPress, true);
// Without a listener, iOS never shows a button as pressed.
addEventListener("touchstart", () => {}, { passive: true });

// For when somebody else has changed what a tap on the `pad` or on the `seats` would mean.
export function settle(part) {
  settling.set({ [part]: true });
  clearTimeout(timers[part]);
  timers[part] = setTimeout(() => settling.set({ [part]: false }), SETTLE_MS);
}
