// The guests in order of play. Anyone can drag one to another place, correct a name, or take one off.

import { action } from "../../lib/controls.js";
import { classes, h } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { live } from "../../lib/live-table.js";
import { page, store } from "../../lib/page.js";
import { say } from "../../lib/words.js";
import { tellLobby } from "./edits.js";
import { askForName, whoIsMeant } from "./name-questions.js";

// The guest who is being dragged, how far, and the place that they would be dropped in.
const drag = store({ id: null, startY: 0, offset: 0, step: 0, to: 0 });

// The name is typed in a question of its own, which stays put while other phones change the list.
/** @param {Guest} guest */
async function rename(guest, seatLabel) {
  const typed = await askForName(guest.name || seatLabel, say("lobby.name"), guest.name);
  if (typed === null || typed === guest.name) return;
  tellLobby("rename", async () => {
    if (!typed) return { guest: guest.id, name: "" };
    const { newcomer, renameGuest } = await whoIsMeant();
    const present = live.state.lobby?.guests.filter(({ id }) => id !== guest.id);
    const person = await (guest.player
      ? renameGuest(guest.player, typed, seatLabel)
      : newcomer(typed, { present }));
    return person && { guest: guest.id, name: person.name, player: person.player };
  });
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

/** @param {Lobby} lobby */
export function guestList({ guests }) {
  const from = guests.findIndex(({ id }) => id === drag.id);
  const lines = guests.map((guest, index) => {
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
      h(
        "button",
        {
          type: "button",
          class: classes("guest", !guest.name && "nameless"),
          onclick: () => rename(guest, label),
        },
        h("span", {}, guest.name || label),
        guest.phone &&
          h("span", { class: "has-phone", role: "img", "aria-label": say("role.taken") }, icon("phone")),
      ),
      iconButton("earlier", say("setup.up", { number }), moveTo(number - 1), number === 1),
      iconButton("later", say("setup.down", { number }), moveTo(number + 1), number === guests.length),
      iconButton("close", say("setup.remove", { number }), () => tellLobby("remove", { guest: guest.id })),
    );
  });
  return h("ol", { class: "guests" }, lines);
}

/** @param {Lobby} lobby */
export function removedGuests({ removed }) {
  const button = ({ id, name }) =>
    action(
      say(name ? "lobby.put-back" : "lobby.put-back-seat", { text: name }),
      () => tellLobby("restore", { guest: id }),
      "",
      { key: id },
    );
  return removed.length > 0 && h("div", { class: "row removed" }, removed.map(button));
}
