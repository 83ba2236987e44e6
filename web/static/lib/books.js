// Keeps what a page has loaded in step with the club's books.

import { connect, watch } from "./live-table.js";
import { reloadRemotes } from "./requests.js";

/** @param {State} state */
const markOf = ({ books, game, phase }) => `${books} ${game} ${phase === "over"}`;

// Reloads the page's remotes when the past is changed, when a game at its table begins or ends,
// and after a gap in the table's stream, in which either may have happened.
export function followBooks() {
  let afterAGap = document.hidden; // a hidden page has no stream
  watch((before, state) => before && markOf(before) !== markOf(state) && reloadRemotes());
  connect(() => {
    if (afterAGap) reloadRemotes();
    afterAGap = true;
  });
}
