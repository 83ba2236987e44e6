// The stake, what it is counted in, and the share of each pool that goes elsewhere.

import { field, row, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { say } from "../../lib/words.js";
import { tellLobby } from "./edits.js";
import { refusalOf, textOf, typeTerm } from "./typing.js";

const USUAL_UNITS = ["euro", "points"];

function refusalLine(term) {
  const refusal = refusalOf(term);
  return refusal && h("p", { class: "refusal", role: "status" }, refusal);
}

/** @param {Lobby} lobby */
export function moneyFields(lobby) {
  const typed = (term, label, props) =>
    field(label, {
      value: textOf(lobby, term),
      "aria-invalid": refusalOf(term) && "true",
      oninput: (event) => typeTerm(term, event.target.value),
      ...props,
    });
  const unit = textOf(lobby, "unit");
  const isOther = !USUAL_UNITS.includes(unit);
  const units = [...USUAL_UNITS.map((one) => [one, say(`setup.unit-${one}`)]), ["", say("setup.unit-other")]];
  const causes = ["club", "charity"].map((cause) => [cause, say(`cause.${cause}`)]);
  const code = { list: "currencies", maxlength: 3, autocapitalize: "characters" };
  return [
    row(
      typed("stake", say("setup.stake"), { inputmode: "decimal", placeholder: "0" }),
      select(say("setup.unit"), units, isOther ? "" : unit, (chosen) => typeTerm("unit", chosen)),
    ),
    refusalLine("stake"),
    isOther && typed("unit", say("setup.currency"), code),
    h(
      "datalist",
      { id: "currencies" },
      isOther && Object.keys(page.currencies).map((one) => h("option", {}, one)),
    ),
    refusalLine("unit"),
    Boolean(textOf(lobby, "stake") || textOf(lobby, "share")) &&
      row(
        typed("share", say("setup.share"), { inputmode: "numeric", placeholder: "0" }),
        select(say("setup.cause"), causes, lobby.cause, (cause) => tellLobby("terms", { cause })),
      ),
    refusalLine("share"),
  ];
}
