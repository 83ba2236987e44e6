import { banners } from "../lib/banners.js";
import { item, linkItem, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { connect, live } from "../lib/live-table.js";
import { news } from "../lib/news.js";
import { page } from "../lib/page.js";
import { qrCode } from "../lib/qr-code.js";
import { setTalking, talks } from "../lib/speech.js";
import { stayAwake } from "../lib/stay-awake.js";
import { mount, redraw } from "../lib/store.js";
import { say } from "../lib/words.js";
import "../table/seats.js";

function showCode(wanted) {
  localStorage.boardCode = wanted ? "yes" : "no";
  redraw();
}

mount("link-status", () => banners(live));
mount("table-news", () => live.state && news(live.state));
mount("board-tools", () => {
  const code = page.plays && localStorage.boardCode !== "no";
  return [
    code && qrCode(),
    h(
      "details",
      {},
      h("summary", {}, say("page.menu")),
      page.plays && toggle(say("board.code"), code, showCode),
      toggle(say("menu.talk"), talks(), setTalking),
      document.fullscreenEnabled &&
        item(say("board.full-screen"), () => document.documentElement.requestFullscreen()),
    ),
    linkItem(say("page.guide"), `/tables/${page.table}#guide`),
  ];
});

connect();
stayAwake();
