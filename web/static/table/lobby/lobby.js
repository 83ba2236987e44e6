// The lobby. Its guests are the table's, and on every phone. Its terms are those of the phone that starts.

import { action, hint, linkItem } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { act } from "../../lib/live-table.js";
import { page } from "../../lib/page.js";
import { variantButtons } from "../../lib/variant-choice.js";
import { usualRules, variantNamed, withCards } from "../../lib/variants.js";
import { say, wording } from "../../lib/words.js";
import { nightQuestion } from "../evening.js";
import { addOthers, sitDown } from "./arrivals.js";
import { guestList, tellLobby } from "./guests.js";
import { houseRules } from "./house-rules.js";
import { moneyFields } from "./money-fields.js";
import { editTerms, forgetTerms, termsOf } from "./terms.js";

export function chosenVariant(state) {
  return withCards(variantNamed(termsOf(state).variant));
}

async function start(guests, { stake, unit, share, cause, variant, rules }) {
  const players = guests.map(({ name }, index) => name || String(index + 1));
  const body = { players, guests: guests.map(({ id }) => id), stake, unit, share, cause, variant, rules };
  if (await act("games", body)) forgetTerms();
}

function winnerDeals(state, variant) {
  const deals = state.winners.length === 1 && variant.winner_deals;
  return deals && hint(wording(state).say("setup.winner-deals", { seat: state.winners[0] }));
}

export function lobby(state, role) {
  const guests = state.lobby ?? [];
  const terms = termsOf(state);
  const variant = chosenVariant(state);
  const [low, high] = variant.players;
  const enough = guests.length >= low && guests.length <= high;
  return h(
    "div",
    { class: "lobby" },
    nightQuestion(state, role),
    h("h2", {}, say("lobby.title")),
    sitDown(guests, terms),
    guests.length > 1 && hint(say(variant.clockwise ? "lobby.order-left" : "lobby.order-right")),
    guestList(guests),
    winnerDeals(state, variant),
    addOthers(guests, terms),
    h("h2", {}, say("setup.variant")),
    variantButtons(terms.variant, (name) => editTerms({ variant: name, rules: usualRules(name) })),
    !variant.sides && linkItem(say("lobby.learn"), `/tables/${page.table}/learn?variant=${terms.variant}`),
    moneyFields(terms, editTerms),
    houseRules(terms, editTerms),
    h(
      "div",
      { class: "row start" },
      state.phase === "over" && action(say("page.back"), () => tellLobby("close")),
      action(
        enough
          ? say("setup.start", { count: guests.length })
          : say(low === high ? "lobby.exactly" : "lobby.between", { text: variant.title, low, high }),
        () => start(guests, terms),
        "main",
        { disabled: !enough },
      ),
    ),
  );
}
