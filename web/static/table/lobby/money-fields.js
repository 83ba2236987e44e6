// The stake, what it is counted in, and the share of each pool that goes elsewhere.

import { field, row, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { say } from "../../lib/words.js";

export function moneyFields(terms, edit) {
  const usual = ["euro", "points"];
  const units = [...usual.map((unit) => [unit, say(`setup.unit-${unit}`)]), ["", say("setup.unit-other")]];
  const other = !usual.includes(terms.unit);
  const code = {
    value: terms.unit,
    list: "currencies",
    maxlength: 3,
    autocapitalize: "characters",
    oninput: (event) => edit({ unit: event.target.value }),
  };
  const causes = ["club", "charity"].map((cause) => [cause, say(`cause.${cause}`)]);
  const typed = (name, inputmode) =>
    field(say(`setup.${name}`), {
      value: terms[name],
      inputmode,
      placeholder: "0",
      oninput: (event) => edit({ [name]: event.target.value }),
    });
  return [
    row(
      typed("stake", "decimal"),
      select(say("setup.unit"), units, other ? "" : terms.unit, (unit) => edit({ unit })),
    ),
    other && [
      field(say("setup.currency"), code),
      h(
        "datalist",
        { id: "currencies" },
        Object.keys(page.currencies).map((one) => h("option", {}, one)),
      ),
    ],
    terms.stake &&
      row(
        typed("share", "numeric"),
        select(say("setup.cause"), causes, terms.cause, (cause) => edit({ cause })),
      ),
  ];
}
