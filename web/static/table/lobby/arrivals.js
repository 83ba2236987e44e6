// Sitting down, and adding players who have no phone: by name, from a pasted list, or from the regulars.

import { action, field, fold, hint } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { UI } from "../../lib/live-table.js";
import { page } from "../../lib/page.js";
import { request } from "../../lib/requests.js";
import { say } from "../../lib/words.js";
import { evening } from "../evening.js";
import { tellLobby } from "./edits.js";
import { askForName, askWhichGuest, whoIsMeant } from "./name-questions.js";
import { typedNames, typeName } from "./typing.js";

const chip = (label, onclick) => h("button", { type: "button", class: "chip", onclick }, label);

function chips(label, buttons) {
  return buttons.length > 0 && h("div", { class: "chips", role: "group", "aria-label": label }, buttons);
}

/** @param {Guest[]} guests */
function absentRegulars(guests) {
  return (evening.value?.regulars ?? []).filter(({ name }) => !guests.some((guest) => guest.name === name));
}

// `send` gets what is in the field, which is emptied at once for the next name, and put back if it is refused.
function nameForm(label, name, button, send, props = {}) {
  const submit = async (text) => {
    typeName(name, "");
    if (!(await send(text))) typeName(name, text);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    submit(typedNames[name]);
  };
  // A field would run the lines of a pasted list together.
  const onpaste = (event) => {
    const pasted = event.clipboardData.getData("text").trim();
    if (name !== "others" || !/[\r\n\t,;]/.test(pasted)) return;
    event.preventDefault();
    submit(`${typedNames[name]}\n${pasted}`.trim().replace(/[\r\n]+/g, "; "));
  };
  const oninput = (event) => typeName(name, event.target.value);
  return h(
    "form",
    { class: "name-form", onsubmit },
    field(label, {
      value: typedNames[name],
      autocapitalize: "words",
      enterkeyhint: "done",
      oninput,
      onpaste,
      ...props,
    }),
    button,
  );
}

// A name is never evidence, so whoever could be one of the guests is asked.
/** @param {Guest[]} guests */
async function sitAs(typed, guests) {
  const answer = await askWhichGuest(typed, guests);
  if (!answer) return false;
  const { guest, present } = answer;
  if (guest) return claim(guest, typed, guests);
  return tellLobby("sit", async () => {
    const person = await (await whoIsMeant()).newcomer(typed, { present });
    return person && { name: person.name, player: person.player };
  });
}

// `typed` is for a guest who has no name.
/** @param {Guest} guest */
function claim(guest, typed, guests) {
  return tellLobby("claim", async () => {
    if (guest.name || !typed) return { guest: guest.id };
    const person = await (await whoIsMeant()).newcomer(typed, { present: guests });
    return person && { guest: guest.id, name: person.name, player: person.player };
  });
}

/** @param {Guest[]} guests */
function waitingChips(guests) {
  return guests.flatMap((guest, index) => {
    if (guest.phone) return [];
    if (guest.name) return chip(guest.name, () => claim(guest));
    const label = say("lobby.my-seat", { number: index + 1 });
    return chip(label, async () => {
      const typed = await askForName(label, say("lobby.your-name"), typedNames.mine);
      if (typed !== null && (await claim(guest, typed, guests))) typeName("mine", "");
    });
  });
}

/** @param {Lobby} lobby */
export function sitDown({ guests }) {
  const number = guests.findIndex(({ phone }) => phone === page.device) + 1;
  if (number) {
    const { name: text, place } = guests[number - 1];
    // Whoever has sat down by phone and by button too has two seats, until they say so.
    const ownButton = (guest, index) =>
      place === null &&
      guest.place !== null &&
      !guest.name &&
      !guest.phone &&
      chip(say("lobby.my-seat", { number: index + 1 }), () => claim(guest));
    return h(
      "div",
      { class: "welcome seated" },
      h("p", { role: "status" }, say(text ? "lobby.seated" : "lobby.seated-nameless", { text, number })),
      action(say("lobby.not-me"), () => tellLobby("release")),
      guests.map(ownButton),
    );
  }
  const button = h("button", { type: "submit", class: "action main" }, say("lobby.sit"));
  const regulars = absentRegulars(guests).map((one) => chip(one.name, () => tellLobby("sit", one)));
  return h(
    "div",
    { class: "welcome stack" },
    nameForm(say("lobby.your-name"), "mine", button, (typed) => sitAs(typed, guests), { required: true }),
    chips(say("lobby.pick-yourself"), [...waitingChips(guests), ...regulars]),
  );
}

/** @param {Lobby} lobby */
export function addOthers({ guests }) {
  const add = ({ name, player }) => tellLobby("add", { names: [name], players: [player] });
  const addTyped = (text) =>
    tellLobby("add", async () => {
      const read = text.trim() ? await request(`${UI}/lobby/read-names`, { text }) : { names: [] };
      if (!read?.names.length) return read && { names: [""] };
      const { newcomer } = await whoIsMeant();
      const people = [];
      for (const name of read.names) {
        const person = await newcomer(name, { present: [...guests, ...people] });
        if (!person) return null;
        people.push(person);
      }
      return { names: people.map(({ name }) => name), players: people.map(({ player }) => player ?? "") };
    });
  const regulars = absentRegulars(guests);
  const button = h("button", { type: "submit", class: "action" }, say("lobby.add"));
  return [
    nameForm(say("lobby.others"), "others", button, addTyped),
    hint(say("lobby.others-hint")),
    regulars.length > 0 &&
      fold(
        say("lobby.add-regular"),
        chips(
          say("setup.regulars"),
          regulars.map((one) => chip(one.name, () => add(one))),
        ),
        hint(say("setup.same-name")),
      ),
  ];
}
