// The host's page.

import { loadSetAside, setAside } from "../club/set-aside.js";
import { banners } from "../lib/banners.js";
import { h } from "../lib/dom.js";
import { connect, live } from "../lib/live-table.js";
import { mount } from "../lib/page.js";
import { network, remote, repeat } from "../lib/requests.js";
import { health } from "./health.js";
import { heats, loadHeats } from "./heats.js";
import { loadPhones, phones } from "./phones.js";
import { backups, sign, tables, voice, wifi } from "./settings.js";

const status = remote();
const loadStatus = () => status.load("/ui/host/status");

function sections(box, state) {
  return h(
    "div",
    { class: "sections" },
    health(box, state, loadStatus),
    tables(box),
    heats(),
    phones(),
    sign(),
    voice(box, state),
    wifi(box),
    backups(),
    setAside(),
  );
}

mount("link-status", () =>
  banners({ online: network.online && !live.shutOut, shutOut: live.shutOut, state: live.state }),
);
mount("host-page", () => live.state && status.value && sections(status.value, live.state));

connect();
repeat(4000, loadStatus);
repeat(4000, loadSetAside);
repeat(2000, loadHeats);
repeat(2000, loadPhones);
