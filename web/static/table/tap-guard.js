// Which taps count. A finger that bounces must not speak twice, and a quick scorer must not be slowed.

import { store } from "../lib/store.js";

// Between a double tap, about 150 ms, and four taps a second.
const BOUNCE_MS = 200;
const FINGER_PX = 32;
// Long enough to stop a finger that was already on its way to something else.
const SETTLE_MS = 350;

export const guard = store({ settling: false });
let lastTap = null;
let timer;

function onTap(event) {
  // A label passes its tap on to its input, and a keyboard does not bounce.
  const button = event.target.closest("button");
  if (event.detail === 0 || (!button && event.target.localName !== "dialog")) return;
  const { timeStamp, clientX, clientY } = event;
  const near = lastTap && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < FINGER_PX;
  if (near && timeStamp - lastTap.timeStamp < BOUNCE_MS) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastTap = { timeStamp, clientX, clientY };
}

addEventListener("click", onTap, true);
// Without a listener, iOS never shows a button as pressed.
addEventListener("touchstart", () => {}, { passive: true });

// For when somebody else has changed what is under the thumb.
export function settle() {
  guard.set({ settling: true });
  clearTimeout(timer);
  timer = setTimeout(() => guard.set({ settling: false }), SETTLE_MS);
}
