// The time between a night's closing and the gathering for the next, which is the recap's.

import { watch } from "./live-table.js";

let closing = null;

watch((before, state) => {
  if (state.night) closing = null;
  else if (before?.night && before.night === state.closed_night) closing = state.lobby;
});

// Whether this page was open when the table's night closed.
export const sawItClose = () => closing !== null;

// Guests who were in the lobby before the night closed have not gathered for the next.
/** @param {State} state */
export function isAfterTheNight({ closed_night, lobby }) {
  return Boolean(closed_night) && (lobby.guests.length === 0 || lobby.revision === closing?.revision);
}
