// What is seldom changed: the tables, a television's link, the voice, the Wi-Fi and the backups.

import {
  field,
  filePicker,
  fold,
  form,
  hint,
  item,
  linkItem,
  select,
  slider,
  submitButton,
  toggle,
} from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { preferences, setter } from "../lib/preferences.js";
import { request, uploadInParts } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";

// The findings that each part can do something about.
const OF_THE_WIFI = ["network", "hotspot", "wifi-failed", "wifi-wpa3"];
const OF_THE_GAMES = [
  "disk",
  "disk-read-only",
  "database",
  "mended",
  "moves-lost",
  "recovered",
  "started-afresh",
  "unchecked",
  "sync-failed",
];

export const languages = (...codes) => codes.map((code) => [code, say(`host.${code}`)]);

export function moreTables() {
  const count = page.tables;
  const add = async (fields) =>
    (await request("/ui/host/tables", { count: Number(fields.count) })) && location.reload();
  return {
    title: say("host.tables"),
    contents: form(
      add,
      field(say("host.table-count"), {
        name: "count",
        type: "number",
        min: count,
        defaultValue: String(count + 1),
      }),
      submitButton(say("host.set-tables")),
    ),
  };
}

export function television({ watch }) {
  const link = `${watch}?${page.tables > 1 ? "hall" : "board"}`;
  return { title: say("host.television"), contents: [h("code", {}, link), hint(say("host.watch"))] };
}

export function voice({ virtual }, state) {
  if (virtual) return null;
  const now = preferences(state);
  const contents = [
    toggle(say("menu.muted"), now.muted, setter("muted")),
    h("p", { class: "field" }, say("host.volume")),
    slider(say("host.volume"), 5, 100, now.volume, setter("volume")),
    select(say("host.language"), languages("it", "en"), now.language, setter("language")),
    item(say("host.say-address"), () => request("/ui/host/say-address")),
  ];
  return { title: say("host.voice"), contents };
}

export function wifi({ network, name }, troubles) {
  if (!network.managed) return null;
  const switchTo = async (url, body) => (await request(url, body)) && toast(say("host.switching"), true);
  const plain = { autocapitalize: "none", spellcheck: "false" };
  const contents = [
    h(
      "p",
      {},
      network.switching ? say("host.switching") : say(`host.mode.${network.mode}`, { text: network.ssid }),
    ),
    fold(
      say("host.other-network"),
      hint(say("host.join-hint", { text: `http://${name}.local` })),
      form(
        (fields) => switchTo("/ui/host/wifi", fields),
        field(say("host.ssid"), { name: "ssid", required: true, ...plain }),
        field(say("host.password"), { name: "password", ...plain }),
        submitButton(say("host.join"), "main"),
      ),
    ),
    network.mode !== "hotspot" && item(say("host.hotspot"), () => switchTo("/ui/host/hotspot")),
  ];
  const open = network.switching || troubles.some((code) => OF_THE_WIFI.includes(code));
  return { title: say("host.wifi"), open, contents };
}

async function restore(file) {
  if (!(await askYesOrNo(say("host.restore"), say("host.restore-check")))) return;
  if (await uploadInParts("/ui/host/files/backup", file)) toast(say("host.restored"), true);
}

async function renewKeys() {
  if (!(await askYesOrNo(say("host.renew"), say("host.renew-check")))) return;
  if (await request("/ui/host/keys/renew")) toast(say("host.renewed"), true);
}

export function backups(troubles) {
  return {
    title: say("host.backups"),
    open: troubles.some((code) => OF_THE_GAMES.includes(code)),
    contents: [
      linkItem(say("host.backup"), "/ui/host/backup"),
      filePicker(say("host.restore"), restore),
      item(say("host.renew"), renewKeys),
    ],
  };
}
