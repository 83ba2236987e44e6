// What this phone is in the middle of.

import { handOf, live, UI, watch } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { remote } from "../lib/requests.js";
import { store } from "../lib/store.js";
import { wording } from "../lib/words.js";

// Long enough to stop a finger that was already on its way to something else.
const SETTLE_MS = 350;

export const view = store({
  sheet: null,
  settingUp: false,
  chosenSeat: null,
  drawCards: null,
  correcting: null,
  shares: {},
  settling: false,
});
export const evening = remote();
let settleTimer;

export function loadEvening() {
  return page.plays && evening.load(`${UI}/evening`);
}

watch((before, state) => {
  const newHand = before && handOf(before) !== handOf(state);
  if (newHand) view.set({ chosenSeat: null, drawCards: null });
  if (state.phase !== "over" && view.settingUp) view.set({ settingUp: false });
  const newPad =
    before && before.phase !== state.phase && (state.table.tracking || state.phase !== "showdown");
  if (newHand || newPad) {
    view.set({ settling: true });
    clearTimeout(settleTimer);
    settleTimer = setTimeout(() => view.set({ settling: false }), SETTLE_MS);
  }
});

export const tableSay = (key, details) => wording(live.state).say(key, details);
export const nameOf = (seat) => wording(live.state).nameOf(seat);
