// A slider moves faster than the disk: send only its latest value, and show that meanwhile.

import { UI } from "./live-table.js";
import { request } from "./requests.js";
import { redraw } from "./store.js";

let unsent = {};
let sending = null;

/** @param {State} state */
export function preferences(state) {
  return { ...state.table, ...sending, ...unsent };
}

export function setter(name) {
  return async (value) => {
    unsent[name] = value;
    redraw();
    while (!sending && Object.keys(unsent).length) {
      [sending, unsent] = [unsent, {}];
      await request(`${UI}/preferences`, sending);
      sending = null;
    }
  };
}
