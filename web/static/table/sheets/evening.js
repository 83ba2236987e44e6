// Players coming and going, the story of the game, and the night's account.

import { accounts } from "../../club/accounts.js";
import { action, field, form, hint, row, submitButton } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { act, live, move, UI } from "../../lib/live-table.js";
import { remote } from "../../lib/requests.js";
import { isUnnamed } from "../../lib/words.js";
import { closeNight } from "../night-offer.js";
import { mayAct } from "../role.js";
import { evening, nameOf, tableSay } from "../view.js";

const loaded = { story: remote(), night: remote() };
const loadedFor = {};

// Loads into loaded[name] once for each state of the table.
function keepLoaded(name, url, state) {
  if (loadedFor[name] !== state) loaded[name].load(url);
  loadedFor[name] = state;
}

function playerRow(state, player) {
  const { seat } = player;
  const swapWithNext = (first) => () => {
    const order = state.seats.map((other) => other.seat);
    order.splice(first - 1, 2, first + 1, first);
    move(`seats ${order.join(" ")}`);
  };
  const name = isUnnamed(player) ? "" : player.name;
  const can = (verb) => state.legal.includes(verb);
  const number = seat;
  return h(
    "li",
    {},
    // Not the live value, which another phone's move would put back under the typist's thumb.
    h("input", {
      key: player.name,
      defaultValue: name,
      placeholder: nameOf(seat),
      "aria-label": tableSay("people.name", { number }),
      autocomplete: "off",
      disabled: Boolean(state.heat),
      onchange: ({ target }) => target.value.trim() && act("name", { seat, name: target.value }),
    }),
    iconButton(
      "earlier",
      tableSay("setup.up", { number }),
      swapWithNext(seat - 1),
      !can("seats") || seat === 1,
    ),
    iconButton(
      "later",
      tableSay("setup.down", { number }),
      swapWithNext(seat),
      !can("seats") || seat === state.seats.length,
    ),
    iconButton(
      "leave",
      tableSay("people.leave", { seat }),
      () => move(`leave ${seat}`),
      !can("leave") || player.left,
    ),
  );
}

function latecomer(state) {
  if (state.phase === "over" || state.heat) return null;
  if (!state.legal.includes("join")) return hint(tableSay("people.wait"));
  const seats = state.seats.map(({ seat }) => h("option", { value: String(seat + 1) }, nameOf(seat)));
  return form(
    ({ name, seat }) => move(`join ${seat} ${name}`),
    field(tableSay("people.latecomer"), { name: "name", list: "regulars", autocapitalize: "words" }),
    h(
      "datalist",
      { id: "regulars" },
      evening.value?.regulars.map((name) => h("option", {}, name)),
    ),
    h("label", { class: "field" }, tableSay("people.after"), h("select", { name: "seat" }, seats.reverse())),
    hint(tableSay("people.terms")),
    submitButton(tableSay("people.let-in"), "main"),
  );
}

export function peopleSheet({ state }) {
  if (!state.night) return null;
  return {
    title: tableSay("people.title"),
    contents: [
      h(
        "ol",
        { class: "names" },
        state.seats.map((player) => playerRow(state, player)),
      ),
      hint(tableSay("people.hint")),
      latecomer(state),
    ],
  };
}

export function storySheet({ state, close }) {
  keepLoaded("story", `${UI}/story`, state);
  const { hands = [], version } = loaded.story.value ?? {};
  const canRewind = mayAct(state) && state.legal.includes("undo");
  const line = ({ text, by, undos }) => {
    const rewind = async () => version === live.state.version && (await act("rewind", { undos })) && close();
    return h(
      "li",
      { key: undos },
      h("span", {}, text, h("small", {}, by)),
      canRewind && iconButton("undo", `${tableSay("story.rewind")}: ${text}`, rewind),
    );
  };
  const hand = ({ hand: number, steps }, index) =>
    h(
      "details",
      { key: number, open: index === 0 },
      h("summary", {}, number ? tableSay("page.hand", { number }) : tableSay("page.draw")),
      h("ol", { class: "story" }, steps.map(line)),
    );
  return {
    title: tableSay("menu.story"),
    contents: hands.length ? [...hands].reverse().map(hand) : hint(tableSay("story.empty")),
  };
}

let shownNight = null;

// It stays open on a night that has just been closed, which is when people settle up.
export function nightSheet({ state }) {
  shownNight = state.night ?? shownNight;
  if (!shownNight) return null;
  keepLoaded("night", `/ui/club/night?number=${shownNight}`, state);
  return {
    title: tableSay("menu.night"),
    contents: [
      loaded.night.value?.number === shownNight && accounts(loaded.night.value),
      state.night && mayAct(state) && row(action(tableSay("night.close"), () => closeNight(state))),
    ],
  };
}
