// Sitting down, and adding players who have no phone: by name, from a pasted list, or from the regulars.

import { field, fold, hint } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { page } from "../../lib/page.js";
import { say } from "../../lib/words.js";
import { evening } from "../evening.js";
import { tellLobby, whoIsMeant } from "./guests.js";
import { editTerms } from "./terms.js";

// One name a line, as in a message or a spreadsheet; or all on one line, between commas.
function namesIn(text) {
  const lines = text.trim().split(/[\r\n]+/);
  return (lines.length > 1 ? lines : text.split(/[,;\t]/))
    .map((name) =>
      name
        .replace(/^\s*(?:\d+[.)\t]|[-*•])\s*|[,;\s]+$/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter(Boolean);
}

function chips(label, people, onPick) {
  const chip = ({ name, player }) =>
    h("button", { type: "button", class: "chip", onclick: () => onPick(name, player) }, name);
  return (
    people.length > 0 && h("div", { class: "chips", role: "group", "aria-label": label }, people.map(chip))
  );
}

function absentRegulars(guests) {
  return (evening.value?.regulars ?? []).filter(({ name }) => !guests.some((guest) => guest.name === name));
}

// `send` gets what is in the field, which is emptied at once for the next name, and put back if it is refused.
function nameForm(label, name, terms, button, send, props = {}) {
  const submit = async (text) => {
    editTerms({ [name]: "" });
    if (!(await send(text))) editTerms({ [name]: text });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    submit(terms[name]);
  };
  // A field would run the lines of a pasted list together.
  const onpaste = (event) => {
    const names = namesIn(event.clipboardData.getData("text"));
    if (name !== "otherNames" || names.length < 2) return;
    event.preventDefault();
    submit([...namesIn(terms[name]), ...names].join(", "));
  };
  const oninput = (event) => editTerms({ [name]: event.target.value });
  return h(
    "form",
    { class: "name-form", onsubmit },
    field(label, {
      value: terms[name],
      autocapitalize: "words",
      enterkeyhint: "done",
      oninput,
      onpaste,
      ...props,
    }),
    button,
  );
}

export function sitDown(guests, terms) {
  const mine = guests.findIndex(({ phone }) => phone === page.device);
  if (mine >= 0)
    return h(
      "p",
      { class: "welcome", role: "status" },
      say("lobby.seated", { text: guests[mine].name, number: mine + 1 }),
    );
  const sit = (name, player) => tellLobby("sit", { name, player });
  const waiting = guests.filter(({ name, phone }) => name && !phone);
  const sitAs = async (typed) => {
    const isWaiting = waiting.some(({ name }) => name.toLowerCase() === typed.trim().toLowerCase());
    const present = guests.filter(({ phone }) => phone);
    const person = isWaiting ? { name: typed } : await (await whoIsMeant()).newcomer(typed, { present });
    return person && sit(person.name, person.player);
  };
  const button = h("button", { type: "submit", class: "action main" }, say("lobby.sit"));
  return h(
    "div",
    { class: "welcome stack" },
    nameForm(say("lobby.your-name"), "myName", terms, button, sitAs, { required: true }),
    chips(say("lobby.pick-yourself"), [...waiting, ...absentRegulars(guests)], sit),
  );
}

export function addOthers(guests, terms) {
  const add = (names, players) => tellLobby("add", { names, players });
  const addTyped = async (text) => {
    if (!text.trim()) return add([""]);
    const { newcomer } = await whoIsMeant();
    const people = [];
    for (const name of namesIn(text)) {
      const person = await newcomer(name, { present: [...guests, ...people] });
      if (!person) return false;
      people.push(person);
    }
    return add(
      people.map(({ name }) => name),
      people.map(({ player }) => player ?? ""),
    );
  };
  const regulars = absentRegulars(guests);
  const button = h("button", { type: "submit", class: "action" }, say("lobby.add"));
  return [
    nameForm(say("lobby.others"), "otherNames", terms, button, addTyped),
    hint(say("lobby.others-hint")),
    regulars.length > 0 &&
      fold(
        say("lobby.add-regular"),
        chips(say("setup.regulars"), regulars, (name, player) => add([name], [player])),
        hint(say("setup.same-name")),
      ),
  ];
}
