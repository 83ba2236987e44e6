// The board: the table for a television or a tablet, which nobody touches.

import { banners } from "../lib/banners.js";
import { item, linkItem, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { connect, isInLobby, live } from "../lib/live-table.js";
import { lobbyCircle } from "../lib/lobby-circle.js";
import { mount, page, redraw } from "../lib/page.js";
import { qrCode } from "../lib/qr-code.js";
import { seatCircle } from "../lib/seats.js";
import { setTalking, talks } from "../lib/speech.js";
import { stayAwake } from "../lib/stay-awake.js";
import { say } from "../lib/words.js";

function showCode(wanted) {
  localStorage.boardCode = wanted ? "yes" : "no";
  redraw();
}

const showsCode = () => page.plays && localStorage.boardCode !== "no";

function board(state) {
  return isInLobby(state) ? lobbyCircle(state, { code: showsCode() && qrCode() }) : seatCircle(state);
}

function boardTools(state) {
  return [
    showsCode() && state && !isInLobby(state) && qrCode(),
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
mount("board-tools", () => boardTools(live.state));

connect();
stayAwake();
