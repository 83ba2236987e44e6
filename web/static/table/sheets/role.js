// Changing for whom this phone speaks.

import { item, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { say, wording } from "../../lib/words.js";
import { keepScore, takeSeat } from "../take-role.js";

/** @param {SheetGiven} given */
export function roleSheet({ state, role }) {
  const { nameOf } = wording(state);
  const seatItem = ({ seat }) => {
    const taken = seat !== role.seat && state.table.phones[seat - 1];
    return item([nameOf(seat), taken && h("small", {}, say("role.taken"))], () => takeSeat(seat), {
      "aria-pressed": String(seat === role.seat),
    });
  };
  return {
    title: say("role.title"),
    contents: [
      toggle(say("role.keep-score"), role.scorer, keepScore),
      state.seats.map(seatItem),
      role.seat && item(say("role.leave"), () => takeSeat(null)),
    ],
  };
}
