// Putting right a card of the last showdown: another card, no card, or the same card at another seat.

import { cardGrid, miniCard } from "../../lib/cards-and-counters.js";
import { action, row } from "../../lib/controls.js";
import { classes, h } from "../../lib/dom.js";
import { move } from "../../lib/live-table.js";
import { variantOf } from "../../lib/variants.js";
import { wording } from "../../lib/words.js";
import { speaksFor } from "../role.js";

// `data` has the `hand`, the chosen `seat`, and `moving` while its card waits for another seat.
/** @param {SheetGiven} given */
export function correctSheet({ state, role, data, edit, close }) {
  const { result } = state;
  if (result?.hand !== data.hand || !state.legal.includes("correct")) return null;
  const { say, nameOf } = wording(state);
  const chosen = data.seat ?? (role.scorer ? null : role.seat);
  const held = result.cards[chosen];
  const correct = async (entries) => (await move(`correct ${entries}`)) && close();
  const seatChip = (seat) =>
    h(
      "button",
      {
        type: "button",
        class: classes("chip", seat === chosen && "done"),
        "data-seat": seat,
        "aria-pressed": String(seat === chosen),
        disabled: role.seat !== null && !speaksFor(role, seat),
        onclick: () =>
          data.moving && seat !== chosen
            ? correct(`${chosen}=? ${seat}=${held}`)
            : edit({ seat, moving: false }),
      },
      nameOf(seat),
      result.cards[seat] && miniCard(result.cards[seat], variantOf(state)),
    );
  let request = chosen ? say("play.card-of", { seat: chosen }) : say("play.correct-hint");
  if (data.moving) request = say("play.whose-card", { card: held });
  return {
    title: say("play.correct-title", { number: data.hand }),
    contents: [
      h("div", { class: "seat-chips" }, result.players.map(seatChip)),
      h("p", { class: "prompt", role: "status" }, request),
      held &&
        row(
          action(say("play.clear", { seat: chosen }), () => correct(`${chosen}=?`)),
          (role.scorer || !role.seat) && action(say("play.not-theirs"), () => edit({ moving: true })),
        ),
      h(
        "fieldset",
        { disabled: !chosen || data.moving },
        cardGrid(state, {
          exhausted: state.exhausted_last_hand,
          current: held,
          onPick: (token) => correct(`${chosen}=${token}`),
        }),
      ),
    ],
  };
}
