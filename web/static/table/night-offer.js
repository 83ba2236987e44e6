// Nobody closes a night before pulling the plug, so the next start asks whether it goes on.

import { action, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { act, live, UI } from "../lib/live-table.js";
import { request } from "../lib/requests.js";
import { mount } from "../lib/store.js";
import { mayAct } from "./role.js";
import { evening, loadEvening, tableSay } from "./view.js";

export function closeNight(state) {
  return (state.phase === "over" || confirm(tableSay("night.close-check"))) && act("close-night");
}

mount("night-offer", () => {
  const { state } = live;
  if (!state?.night || !mayAct(state) || evening.value?.undecided !== state.version) return null;
  const goOn = async () => (await request(`${UI}/go-on`)) && loadEvening();
  return h(
    "div",
    { class: "offer stack" },
    h("p", {}, tableSay("night.undecided")),
    row(
      action(tableSay("night.go-on"), goOn, "main"),
      action(tableSay("night.new"), () => closeNight(state)),
    ),
  );
});
