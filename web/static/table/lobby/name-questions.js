// What the lobby asks about a name.

import { ask, cancelButton } from "../../club/question.js";
import { field, form, item, row } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { UI } from "../../lib/live-table.js";
import { request } from "../../lib/requests.js";
import { say } from "../../lib/words.js";

// Loaded only once somebody types a name.
export const whoIsMeant = () => import("../../club/who-is-meant.js");

// Resolves to the name, which may be empty, or to null.
export function askForName(title, label, defaultValue) {
  const input = { name: "name", defaultValue, autofocus: true, autocapitalize: "words" };
  return ask(title, (answer) =>
    form(
      ({ name }) => answer(name.trim()),
      field(label, { ...input, onfocus: (event) => event.target.select() }),
      row(cancelButton(answer), h("button", { type: "submit", class: "action main" }, say("setup.save"))),
    ),
  );
}

// Resolves to the `guest` whom the typist says they are, or to those `present` whom they are not. Or to null.
/** @param {Guest[]} guests */
export async function askWhichGuest(typed, guests) {
  const waiting = guests.filter(({ phone }) => !phone);
  const alike = waiting.some(({ name }) => name)
    ? await request(`${UI}/lobby/guests-like`, { name: typed })
    : { guests: [] };
  if (!alike) return null;
  const likely = waiting.filter(({ id, name, place }) => (name ? alike.guests.includes(id) : place !== null));
  const nobody = { present: guests.filter((guest) => guest.phone || likely.includes(guest)) };
  if (!likely.length) return nobody;
  return ask(say("lobby.is-that-you"), (answer) => [
    likely.map((guest) => {
      const details = { text: guest.name, number: guests.indexOf(guest) + 1 };
      return item(say(guest.name ? "lobby.that-is-me" : "lobby.that-seat-is-me", details), () =>
        answer({ guest }),
      );
    }),
    item(say("lobby.somebody-else"), () => answer(nobody)),
    row(cancelButton(answer)),
  ]);
}
