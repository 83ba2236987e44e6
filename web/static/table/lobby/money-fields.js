// The stake, what it is counted in, and the share of each pool that goes elsewhere.

import { field, fold, item, row, select } from "../../lib/controls.js";
import { findCurrencies, USUAL_UNITS, unitName } from "../../lib/currency.js";
import { h } from "../../lib/dom.js";
import { page, store } from "../../lib/page.js";
import { say } from "../../lib/words.js";
import { tellLobby } from "./edits.js";
import { refusalOf, textOf, typeTerm, unitsNamed } from "./typing.js";

const SHOWN_AT_ONCE = 4; // of the many dollars

// They are only offered: the table's currency changes when somebody picks one.
const here = store({ likely: [] });
findCurrencies("").then((found) => found && here.set({ likely: found.likely }));

const unitItem = (unit, label = unitName(unit)) => item(label, () => typeTerm("unit", unit));

// Why a text was refused, or the question that would settle it.
/** @param {Lobby} lobby */
function refusalLine(lobby, term) {
  const choices = unitsNamed(lobby, term).map((unit) => unitItem(unit));
  const refusal = refusalOf(term);
  if (!choices.length) return refusal && h("p", { class: "refusal", role: "status" }, refusal);
  return h(
    "div",
    { class: "stack" },
    h("p", { role: "status" }, say("setup.which-currency", { text: textOf(lobby, term) })),
    choices.slice(0, SHOWN_AT_ONCE),
    choices.length > SHOWN_AT_ONCE && fold(say("setup.more-currencies"), choices.slice(SHOWN_AT_ONCE)),
  );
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
  const listed = [...new Set([...USUAL_UNITS, ...here.likely])];
  const isOther = !listed.includes(unit);
  const units = [...listed.map((one) => [one, unitName(one)]), ["", say("setup.unit-other")]];
  // A table counts in euros until somebody chooses, so any other unit has been chosen.
  const [likely = "euro"] = here.likely;
  const offers = unit === "euro" && likely !== "euro" && !unitsNamed(lobby, "stake").length;
  const causes = ["club", "charity"].map((cause) => [cause, say(`cause.${cause}`)]);
  const code = { list: "currencies", maxlength: 8, autocapitalize: "characters" };
  return [
    row(
      typed("stake", say("setup.stake"), { inputmode: "decimal", placeholder: "0" }),
      select(say("setup.unit"), units, isOther ? "" : unit, (chosen) => typeTerm("unit", chosen)),
    ),
    refusalLine(lobby, "stake"),
    offers && unitItem(likely, say("setup.use-currency", { text: unitName(likely) })),
    isOther && typed("unit", say("setup.currency"), code),
    h(
      "datalist",
      { id: "currencies" },
      isOther && Object.keys(page.currencies).map((one) => h("option", { value: one }, unitName(one))),
    ),
    refusalLine(lobby, "unit"),
    Boolean(textOf(lobby, "stake") || textOf(lobby, "share")) &&
      row(
        typed("share", say("setup.share"), { inputmode: "numeric", placeholder: "0" }),
        select(say("setup.cause"), causes, lobby.cause, (cause) => tellLobby("terms", { cause })),
      ),
    refusalLine(lobby, "share"),
  ];
}
