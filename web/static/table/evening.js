// What the table knows beyond its game: the regulars, saved rules, whether last night goes on, and
// whether a tournament is running.

import { action, linkItem } from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { act, UI } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { remote, request } from "../lib/requests.js";
import { say } from "../lib/words.js";

/** @type {ReturnType<typeof remote<Evening>>} */
export const evening = remote();

export function loadEvening() {
  return page.plays && evening.load(`${UI}/evening`);
}

/** @param {State} state */
export async function closeNight(state) {
  const warning = say(state.phase === "over" ? "night.close-ask" : "night.close-check");
  if (await askYesOrNo(say("night.close"), warning)) act("close-night", {}, state);
}

// Nobody closes a night before pulling the plug, so the next start asks whether it goes on.
/** @param {State} state */
export function nightQuestion(state, role) {
  if (!state.night || !role.mayAct || evening.value?.undecided !== state.version) return null;
  const goOn = async () => (await request(`${UI}/go-on`)) && loadEvening();
  return h(
    "div",
    { class: "question" },
    h("p", {}, say("night.undecided")),
    action(say("night.go-on"), goOn, "main"),
    action(say("night.new"), () => closeNight(state)),
  );
}

const hall = remote();

export const tournamentStage = () => hall.value?.stage ?? page.stage;
export const loadStage = () => hall.load("/ui/hall/stage");

// The way to "Find your table".
export function finderLink(more = "") {
  const label = h("span", {}, say("menu.finder"), more && h("small", {}, more));
  return (
    tournamentStage() === "running" && linkItem(label, `/hall?table=${page.table}`, { class: "item onward" })
  );
}
