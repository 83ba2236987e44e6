// What the lobby asks about a name.

import { ask, cancelButton } from "../../club/question.js";
import { field, form, item, row } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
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

// "nicolo" could be "Nicolò Rossi", but "Anna Russo" is not "Anna Bianchi".
function couldBeOne(...names) {
  const [shorter, longer] = names
    .map((name) => name.trim().normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/\s+/))
    .sort((one, other) => one.length - other.length);
  return shorter.every((word, index) => word === longer[index]);
}

// Resolves to the `guest` whom the typist says they are, or to those `present` whom they are not. Or to null.
/** @param {Guest[]} guests */
export async function askWhichGuest(typed, guests) {
  const likely = guests.filter(
    ({ name, phone, place }) => !phone && (name ? couldBeOne(name, typed) : place !== null),
  );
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
