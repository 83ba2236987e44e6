// The lobby, for those who only watch: the guests appear round the table as they sit down.

import { h } from "./dom.js";
import { seatCircle } from "./seats.js";
import { say } from "./words.js";

export function lobbyCircle(state, { wide = false, code = null } = {}) {
  const seats = (state.lobby ?? []).map(({ name }, index) => ({
    seat: index + 1,
    name: name || String(index + 1),
  }));
  const gathering = { table: state.table, phase: "idle", seats, winners: [], news: [] };
  const centre = h(
    "div",
    { class: "centre" },
    h(
      "div",
      { class: "told" },
      code,
      h("p", { class: "headline" }, h("strong", {}, say(code ? "lobby.scan" : "page.waiting"))),
    ),
  );
  return seatCircle(gathering, { wide, centre });
}
