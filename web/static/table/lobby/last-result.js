// Going from a game's result to the lobby, and back. Back is for this phone alone: the lobby stays open.

import { isInLobby, UI } from "../../lib/live-table.js";
import { store } from "../../lib/page.js";
import { request } from "../../lib/requests.js";

const looking = store({ atGame: null });

export function showsLobby(state) {
  return isInLobby(state) && !(state.game && looking.atGame === state.game);
}

export function backToResult(state) {
  looking.set({ atGame: state.game });
}

export function openLobby() {
  looking.set({ atGame: null });
  return request(`${UI}/lobby/open`);
}
