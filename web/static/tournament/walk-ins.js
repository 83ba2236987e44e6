// A venue's side of open qualifying: making a heat from whoever is there.

import { form, hint, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { requestId } from "../lib/requests.js";
import { money, say } from "../lib/words.js";

// It stays the same until the box has answered, so pressing again makes no second heat.
let sent = { names: null, heat: null };

export function walkIns(qualifying, seat) {
  const { open, table_size, fee, fees } = qualifying;
  const submit = async ({ names }) => {
    if (sent.names !== names) sent = { names, heat: requestId() };
    const seated = await seat({ heat: sent.heat, names });
    if (seated) sent = { names: null, heat: null };
    return seated;
  };
  const names = h("textarea", { name: "names", rows: 5, required: true, autocapitalize: "words" });
  return [
    h("h3", {}, say("boxes.walk-ins", qualifying)),
    open
      ? form(
          submit,
          h("label", { class: "field" }, say("boxes.walk-in-names", { number: table_size }), names),
          fee > 0 && hint(say("boxes.walk-in-fee", { text: money(fee, "euro") })),
          submitButton(say("boxes.walk-in-seat"), "main"),
        )
      : hint(say("boxes.walk-ins-closed")),
    hint(say("boxes.walk-in-totals", { ...qualifying, text: money(fees, "euro") })),
  ];
}
