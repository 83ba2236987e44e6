// The menu, the phone's role, and the invitation.

import { fold, item, linkItem, toggle } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { API, move, UI } from "../../lib/live-table.js";
import { page } from "../../lib/page.js";
import { setter } from "../../lib/preferences.js";
import { qrCode } from "../../lib/qr-code.js";
import { request } from "../../lib/requests.js";
import { setTalking, talks } from "../../lib/speech.js";
import { isScorer, keepScore, mayAct, mySeat, takeSeat } from "../role.js";
import { nameOf, tableSay, view } from "../view.js";

const opens = (sheet) => item(tableSay(`menu.${sheet}`), () => view.set({ sheet }));

function gameItems(state, close) {
  const closing = (send) => async () => (await send()) && close();
  const moveItem = (text, label) =>
    state.legal.includes(text) &&
    item(
      tableSay(label),
      closing(() => move(text)),
    );
  const switched = (name, more) => toggle(tableSay(`menu.${name}`), state.table[name], setter(name), more);
  return [
    moveItem("redo", "play.redo"),
    state.night && opens("people"),
    switched("tracking", tableSay("menu.tracking-hint")),
    page.host && toggle(tableSay("menu.one-scorer"), state.table.one_scorer, setter("one_scorer")),
    page.table === 1 &&
      fold(
        tableSay("menu.the-box"),
        switched("locked"),
        !page.virtual && switched("muted"),
        state.night &&
          item(
            tableSay("menu.show-pool"),
            closing(() => request(`${UI}/pool`)),
          ),
        opens("ring"),
        page.virtual && linkItem(tableSay("menu.box"), "/box"),
      ),
    (page.host || !state.heat) && moveItem("abandon", "menu.abandon"),
  ];
}

export function menuSheet({ state, close }) {
  return {
    title: tableSay("page.menu"),
    contents: [
      state.night && [opens("story"), opens("night")],
      mayAct(state) && gameItems(state, close),
      toggle(tableSay("menu.talk"), talks(), setTalking),
      state.night && linkItem(tableSay("menu.record"), `${API}/record`, { download: `${state.game}.cuccu` }),
      linkItem(tableSay("menu.board"), `/tables/${page.table}/board`),
      linkItem(tableSay("menu.hall"), "/hall"),
      linkItem(tableSay("menu.club"), "/club"),
      linkItem(tableSay("menu.host"), "/host"),
    ],
  };
}

export function roleSheet({ state, close }) {
  const mine = mySeat(state);
  const sit = (seat) => async () => (await takeSeat(seat)) && close();
  const seatItem = ({ seat }) => {
    const taken = seat !== mine && state.table.phones[seat - 1];
    return item([nameOf(seat), taken && h("small", {}, tableSay("role.taken"))], sit(seat), {
      "aria-pressed": String(seat === mine),
    });
  };
  return {
    title: tableSay("role.title"),
    contents: [
      toggle(
        tableSay("role.keep-score"),
        isScorer(state),
        async (wanted) => (await keepScore(wanted)) && close(),
      ),
      state.seats.map(seatItem),
      mine && item(tableSay("role.leave"), sit(null)),
    ],
  };
}

export function inviteSheet() {
  return {
    title: tableSay("menu.invite-title"),
    contents: [h("p", { class: "hint" }, tableSay("menu.invite-hint")), qrCode()],
  };
}
