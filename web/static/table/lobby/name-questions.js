// What the lobby asks about a name.

import { field } from "../../lib/controls.js";
import { askForm, askWhich } from "../../lib/dialog.js";
import { UI } from "../../lib/live-table.js";
import { request } from "../../lib/requests.js";
import { say } from "../../lib/words.js";

// Loaded only once somebody types a name.
export const whoIsMeant = () => import("../../club/who-is-meant.js");

// Resolves to the name, which may be empty, or to null.
export async function askForName(title, label, defaultValue) {
  const input = { name: "name", defaultValue, autofocus: true, autocapitalize: "words" };
  const onfocus = (event) => event.target.select();
  const fields = await askForm(title, say("setup.save"), field(label, { ...input, onfocus }));
  return fields ? fields.name.trim() : null;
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
  const thatIsMe = (guest) => {
    const details = { text: guest.name, number: guests.indexOf(guest) + 1 };
    return [{ guest }, say(guest.name ? "lobby.that-is-me" : "lobby.that-seat-is-me", details)];
  };
  return askWhich(say("lobby.is-that-you"), [...likely.map(thatIsMe), [nobody, say("lobby.somebody-else")]]);
}
