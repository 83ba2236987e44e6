// The board: the table for a television or a tablet, which nobody touches.

import { banners } from "../lib/banners.js";
import { isAfterTheNight } from "../lib/closed-night.js";
import { item, linkItem, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { followBooks, isInLobby, live } from "../lib/live-table.js";
import { lobbyCircle } from "../lib/lobby-circle.js";
import { mount, page, redraw } from "../lib/page.js";
import { qrCode } from "../lib/qr-code.js";
import { recapOf } from "../lib/recap.js";
import { seatCircle } from "../lib/seats.js";
import { setTalking, talks } from "../lib/speech.js";
import { stayAwake } from "../lib/stay-awake.js";
import { say } from "../lib/words.js";
import { fitRecap, recapScreen } from "./recap-screen.js";

function showCode(wanted) {
  localStorage.boardCode = wanted ? "yes" : "no";
  redraw();
}

const showsCode = () => page.plays && localStorage.boardCode !== "no";

function recapShown(state) {
  const recap = isAfterTheNight(state) && recapOf(state.closed_night);
  return recap?.listings?.length > 0 && recap;
}

function board(state) {
  const recap = recapShown(state);
  if (recap) return recapScreen(recap, showsCode());
  return isInLobby(state) ? lobbyCircle(state, { code: showsCode() && qrCode() }) : seatCircle(state);
}

function boardTools(state) {
  return [
    showsCode() && state && (!isInLobby(state) || recapShown(state)) && qrCode(),
    h(
      "details",
      {},
      h("summary", {}, say("page.menu")),
      page.plays && toggle(say("board.code"), showsCode(), showCode),
      toggle(say("menu.talk"), talks(), setTalking),
      // An iPhone has no full screen.
      "requestFullscreen" in document.documentElement &&
        item(say("board.full-screen"), () => document.documentElement.requestFullscreen()),
    ),
    linkItem(say("page.guide"), `/tables/${page.table}#guide`),
  ];
}

mount("link-status", () => banners(live));
mount("seat-circle", () => live.state && board(live.state));
mount("board-tools", () => boardTools(live.state), fitRecap); // last, since the code takes room

addEventListener("resize", fitRecap);
followBooks();
stayAwake();
