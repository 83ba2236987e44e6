// Tonight's account.

import { accounts } from "../../club/accounts.js";
import { action, row } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { remote } from "../../lib/requests.js";
import { say } from "../../lib/words.js";
import { closeNight } from "../evening.js";
import { recapLinks } from "./recap.js";

const night = remote();
let loadedFor;
let shownNight = null;
let shown = null;

// It stays open on a night that has just been closed, which is when people settle up. The box now
// keeps that account from the table, so the sheet keeps the one that it has until a correction.
/** @param {SheetGiven} given */
export function nightSheet(given) {
  const { state, role } = given;
  shownNight = state.night ?? shownNight;
  if (!shownNight) return null;
  if (loadedFor !== state) night.load(`/ui/club/night?number=${shownNight}`);
  const isOutdated = night.value?.number !== shown?.number || state.books !== loadedFor?.books;
  if (night.value?.accounts || isOutdated) shown = night.value;
  loadedFor = state;
  return {
    title: say("menu.night"),
    contents: [
      shown?.number === shownNight && accounts(shown),
      !state.night && h("p", { role: "status" }, h("b", {}, say("night.closed"))),
      recapLinks(given),
      state.night && role.mayAct && row(action(say("night.close"), () => closeNight(state))),
    ],
  };
}
