// The menu has what a player needs. What is set once in an evening is a step further, under Settings.

import { fold, hint, item, linkItem, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { move, UI } from "../../lib/live-table.js";
import { page } from "../../lib/page.js";
import { setter } from "../../lib/preferences.js";
import { qrCode } from "../../lib/qr-code.js";
import { request } from "../../lib/requests.js";
import { ringSettings } from "../../lib/ring-settings.js";
import { setTalking, talks } from "../../lib/speech.js";
import { say } from "../../lib/words.js";
import { finderLink } from "../evening.js";

/** @param {State} state */
function moveItem(state, text, label, close) {
  return state.legal.includes(text) && item(say(label), async () => (await move(text)) && close());
}

/** @param {SheetGiven} given */
export function menuSheet({ state, role, open, close }) {
  const opens = (sheet) => item(say(`menu.${sheet}`), () => open(sheet));
  return {
    title: say("page.menu"),
    contents: [
      finderLink(),
      role.mayAct && [
        moveItem(state, "redo", "play.redo", close),
        // A misdeal that moves counters says which, and asks.
        state.refunds?.length && state.legal.includes("redeal")
          ? item(say("play.misdeal"), () => open("misdeal"))
          : moveItem(state, "redeal", "play.misdeal", close),
        state.legal.includes("adjust") && opens("counters"),
        state.legal.includes("gain") && opens("gain"),
      ],
      state.night && [opens("story"), opens("night"), role.mayAct && opens("people")],
      state.closed_night && item(say("recap.last"), () => open("recap")),
      linkItem(say("menu.club"), "/club"),
      opens("settings"),
    ],
  };
}

/** @param {SheetGiven} given */
export function settingsSheet({ state, role, open, close }) {
  const switched = (name) => toggle(say(`menu.${name}`), state.table[name], setter(name));
  const showPool = async () => (await request(`${UI}/pool`)) && close();
  const ofABox = () =>
    fold(
      say("menu.the-box"),
      switched("locked"),
      !page.virtual && switched("muted"),
      state.night && item(say("menu.show-pool"), showPool),
      item(say("menu.ring"), () => open("ring")),
    );
  // The virtual box is set up on its own page. A lock that was put on there can be taken off here too.
  const ofALaptop = () => (page.real_buttons || state.table.locked) && switched("locked");
  return {
    title: say("menu.settings"),
    contents: [
      toggle(say("menu.talk"), talks(), setTalking),
      role.mayAct && [
        role.host && toggle(say("menu.one-scorer"), state.table.one_scorer, setter("one_scorer")),
        page.table === 1 && (page.real_ring ? ofABox() : ofALaptop()),
        (role.host || !state.heat) && moveItem(state, "abandon", "menu.abandon", close),
      ],
      h("h3", {}, say("menu.other-pages")),
      linkItem(say("menu.board"), `/tables/${page.table}/board`),
      linkItem(say("menu.hall"), "/hall"),
      linkItem(say("menu.host"), "/host"),
      page.virtual && page.plays && page.table === 1 && linkItem(say("menu.box"), "/box"),
    ],
  };
}

export function inviteSheet() {
  return { title: say("menu.invite-title"), contents: [hint(say("menu.invite-hint")), qrCode()] };
}

/** @param {SheetGiven} given */
export function ringSheet({ state }) {
  return { title: say("menu.ring"), contents: ringSettings(state) };
}
