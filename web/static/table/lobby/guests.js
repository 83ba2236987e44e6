// The guests in order of play. Anyone can drag one to another place, correct a name, or take one off.

import { classes, h } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { UI } from "../../lib/live-table.js";
import { page } from "../../lib/page.js";
import { request } from "../../lib/requests.js";
import { store } from "../../lib/store.js";
import { say } from "../../lib/words.js";

// The guest who is being dragged, how far, and the place that they would be dropped in.
const drag = store({ id: null, startY: 0, offset: 0, step: 0, to: 0 });

export const tellLobby = (what, body) => request(`${UI}/lobby/${what}`, body);

// Loaded only once somebody types a name.
export const whoIsMeant = () => import("../../club/who-is-meant.js");

async function rename(guest, guests, input) {
  const typed = input.value;
  input.value = guest.name; // until the table says otherwise
  const { newcomer, renameGuest } = await whoIsMeant();
  const present = guests.filter((other) => other !== guest);
  let person = { name: "" };
  if (typed.trim() && guest.player) person = await renameGuest(guest.player, typed, input.placeholder);
  else if (typed.trim()) person = await newcomer(typed, { present });
  if (person) tellLobby("rename", { guest: guest.id, name: person.name, player: person.player });
}

function handle({ id }, index, count) {
  const onpointerdown = (event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.set({
      id,
      startY: event.pageY,
      offset: 0,
      step: event.currentTarget.parentNode.offsetHeight,
      to: index,
    });
  };
  const onpointermove = (event) => {
    if (drag.id !== id) return;
    const offset = event.pageY - drag.startY;
    drag.set({ offset, to: Math.max(0, Math.min(count - 1, index + Math.round(offset / drag.step))) });
  };
  const onpointerup = async () => {
    if (drag.id === id && drag.to !== index) await tellLobby("move", { guest: id, seat: drag.to + 1 });
    drag.set({ id: null });
  };
  const onpointercancel = () => drag.set({ id: null });
  // The arrows do the same for whoever cannot drag.
  return h(
    "span",
    { class: "handle", "aria-hidden": "true", onpointerdown, onpointermove, onpointerup, onpointercancel },
    icon("drag"),
    index + 1,
  );
}

// How far a row is drawn from its place: with the finger, or out of its way.
function shift(index, from) {
  if (from < 0) return 0;
  if (index === from) return drag.offset;
  if (from < index && index <= drag.to) return -drag.step;
  return drag.to <= index && index < from ? drag.step : 0;
}

export function guestList(guests) {
  const from = guests.findIndex(({ id }) => id === drag.id);
  const line = (guest, index) => {
    const number = index + 1;
    const label = say("word.seat", { number });
    const moveTo = (seat) => () => tellLobby("move", { guest: guest.id, seat });
    return h(
      "li",
      {
        key: guest.id,
        class: classes(index === from && "dragged", guest.phone === page.device && "mine"),
        style: { transform: `translateY(${shift(index, from)}px)` },
      },
      handle(guest, index, guests.length),
      // Not the live value, which another guest's arrival would put back under the typist's thumb.
      h("input", {
        key: guest.name,
        defaultValue: guest.name,
        placeholder: label,
        "aria-label": label,
        autocomplete: "off",
        autocapitalize: "words",
        onchange: (event) => rename(guest, guests, event.target),
      }),
      guest.phone &&
        h("span", { class: "has-phone", role: "img", "aria-label": say("role.taken") }, icon("phone")),
      iconButton("earlier", say("setup.up", { number }), moveTo(number - 1), number === 1),
      iconButton("later", say("setup.down", { number }), moveTo(number + 1), number === guests.length),
      iconButton("close", say("setup.remove", { number }), () => tellLobby("remove", { guest: guest.id })),
    );
  };
  return h("ol", { class: "guests" }, guests.map(line));
}
