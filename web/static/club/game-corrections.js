// What the host can put right in a finished game.

import { field, hint, item } from "../lib/controls.js";
import { currencyField, unitMeant } from "../lib/currency.js";
import { askForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { figure, say } from "../lib/words.js";
import { partyName } from "./accounts.js";
import { correct } from "./corrections.js";
import { newcomer } from "./who-is-meant.js";

async function correctWinner({ id, seats }) {
  const box = (seat) =>
    h(
      "label",
      { class: "item" },
      partyName(seat),
      h("input", { type: "checkbox", name: String(seat.entrant), checked: seat.winner }),
    );
  const ticked = await askForm(say("mend.winner"), say("mend.next"), seats.map(box));
  if (ticked) await correct("winner", { game: id, entrants: Object.keys(ticked).map(Number) });
}

async function correctStake({ id, stake, unit }) {
  const fields = await askForm(
    say("mend.stake"),
    say("mend.next"),
    field(say("setup.stake"), { name: "stake", inputmode: "decimal", defaultValue: figure(stake, unit) }),
    currencyField(unit),
  );
  const meant = fields && (await unitMeant(fields.stake, fields.unit));
  if (meant) await correct("stake", { game: id, stake: fields.stake, unit: meant });
}

async function correctPlayer({ id, seats }) {
  const options = seats.map((seat) => h("option", { value: String(seat.entrant) }, partyName(seat)));
  const fields = await askForm(
    say("mend.player"),
    say("mend.next"),
    h("label", { class: "field" }, say("mend.listed"), h("select", { name: "entrant" }, options)),
    field(say("mend.really"), { name: "name", required: true, autocapitalize: "words" }),
  );
  const person = fields && (await newcomer(fields.name));
  if (!person) return;
  const { player, name } = person;
  await correct("player", { game: id, entrant: Number(fields.entrant), player, name });
}

export function gameCorrections(game) {
  if (game.heat) return hint(say("mend.heat"));
  return [
    item(say("mend.winner"), () => correctWinner(game)),
    item(say("mend.player"), () => correctPlayer(game)),
    item(say("mend.stake"), () => correctStake(game)),
    item(say("mend.void"), () => correct("void", { game: game.id })),
  ];
}
