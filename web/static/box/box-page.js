// The virtual box.

import { banners } from "../lib/banners.js";
import { follow } from "../lib/event-stream.js";
import { connect, live } from "../lib/live-table.js";
import { news } from "../lib/news.js";
import { page } from "../lib/page.js";
import { qrCode } from "../lib/qr-code.js";
import { mount } from "../lib/store.js";
import { buttons } from "./buttons.js";
import { ring } from "./ring.js";

let box = null;

mount("link-status", () => banners(live));
mount("table-news", () => live.state && news(live.state));
const drawRing = mount("ring-view", () => live.state && ring(live.state, box, live.online));
const drawButtons = mount("box-buttons", () => buttons(live.state, box?.down ?? []));
if (!page.demo) mount(".code", qrCode);

connect();
// Frames come many times a second, so they redraw only what they change.
follow(page.demo ? `/ui/demo/${page.demo}/frames` : "/ui/box/stream", {
  onValue(latest) {
    const samePresses = String(latest?.down) === String(box?.down);
    box = latest;
    drawRing();
    if (!samePresses) drawButtons();
  },
  onLost() {},
});
