import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { live } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { mount } from "../lib/store.js";
import { isScorer, isSettingUp, mySeat } from "./role.js";
import { nameOf, tableSay, view } from "./view.js";

function roleName(state) {
  const seat = mySeat(state);
  if (isScorer(state)) return seat ? tableSay("role.both", { seat }) : tableSay("role.scorer");
  return seat ? nameOf(seat) : tableSay("role.none");
}

const open = (sheet) => () => view.set({ sheet });

mount("top-bar", () => {
  const { state } = live;
  const title = h(
    "h1",
    {},
    page.tables > 1 ? tableSay("page.table", { number: page.table }) : tableSay("page.title"),
  );
  if (!state) return title;
  return [
    title,
    page.plays
      ? !isSettingUp(state) &&
        h("button", { type: "button", class: "role", onclick: open("role") }, roleName(state))
      : h("span", { class: "role" }, tableSay("role.watcher")),
    iconButton("guide", tableSay("page.guide"), open("guide")),
    page.plays && iconButton("code", tableSay("page.invite"), open("invite")),
    iconButton("menu", tableSay("page.menu"), open("menu")),
  ];
});
