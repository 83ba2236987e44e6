// The sign, the voice, the Wi-Fi and the backups.

import {
  field,
  filePicker,
  fold,
  form,
  hint,
  item,
  linkItem,
  row,
  section,
  select,
  slider,
  submitButton,
  toggle,
} from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { page, store } from "../lib/page.js";
import { preferences, setter } from "../lib/preferences.js";
import { request, upload } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { offeredVariants } from "../lib/variants.js";
import { say } from "../lib/words.js";

const PART_BYTES = 1024 * 1024;

const languages = (...codes) => codes.map((code) => [code, say(`host.${code}`)]);

export function tables(status) {
  const count = page.tables;
  const add = async (fields) =>
    (await request("/ui/host/tables", { count: Number(fields.count) })) && location.reload();
  const link = (_, index) =>
    h("a", { class: "chip", href: `/tables/${index + 1}` }, say("page.table", { number: index + 1 }));
  return section(
    say("host.tables"),
    h("div", { class: "chips" }, Array.from({ length: count }, link)),
    form(
      add,
      field(say("host.table-count"), {
        name: "count",
        type: "number",
        min: count,
        defaultValue: String(count + 1),
      }),
      submitButton(say("host.set-tables")),
    ),
    hint([say("host.watch"), " ", h("code", {}, `${status.watch}?${count > 1 ? "hall" : "board"}`)]),
    linkItem(say("menu.club"), "/club"),
  );
}

const signChoices = store({ table: 1, language: "both", variant: "" });

export function sign() {
  const { table, language, variant } = signChoices;
  const choose = (name) => (value) => signChoices.set({ [name]: value });
  const numbers = Array.from({ length: page.tables }, (_, index) => [
    index + 1,
    say("page.table", { number: index + 1 }),
  ]);
  const variants = [
    ["", say("host.tables-variant")],
    ...offeredVariants().map(({ name, title }) => [name, title]),
  ];
  const paper = (size) =>
    linkItem(
      say("host.paper", { text: size }),
      `/ui/host/sign.pdf?paper=${size}&language=${language}&table=${table}&variant=${variant}`,
    );
  return section(
    say("host.sign"),
    hint(say("host.sign-hint")),
    page.tables > 1 && select(say("host.which-table"), numbers, table, choose("table")),
    select(say("setup.variant"), variants, variant, choose("variant")),
    select(say("host.language"), languages("both", "it", "en"), language, choose("language")),
    row(paper("A4"), paper("A5")),
    linkItem(say("host.bar-page"), "/ui/host/bar.pdf"),
  );
}

export function voice({ virtual }, state) {
  if (virtual) return null;
  const now = preferences(state);
  return section(
    say("host.voice"),
    toggle(say("menu.muted"), now.muted, setter("muted")),
    h("p", { class: "field" }, say("host.volume")),
    slider(say("host.volume"), 5, 100, now.volume, setter("volume")),
    select(say("host.language"), languages("it", "en"), now.language, setter("language")),
    item(say("host.say-address"), () => request("/ui/host/say-address")),
  );
}

export function wifi({ network, name }) {
  if (!network.managed) return null;
  const switchTo = async (url, body) => (await request(url, body)) && toast(say("host.switching"), true);
  const plain = { autocapitalize: "none", spellcheck: "false" };
  return section(
    say("host.wifi"),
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
  );
}

async function restore(file) {
  if (!(await askYesOrNo(say("host.restore"), say("host.restore-check")))) return;
  let offset = 0;
  do {
    const part = file.slice(offset, offset + PART_BYTES);
    if (!(await upload(`/ui/host/files/backup?offset=${offset}&size=${file.size}`, part))) return;
    offset += PART_BYTES;
  } while (offset < file.size);
  toast(say("host.restored"), true);
}

async function renewKeys() {
  if (!(await askYesOrNo(say("host.renew"), say("host.renew-check")))) return;
  if (await request("/ui/host/keys/renew")) toast(say("host.renewed"), true);
}

export function backups() {
  return section(
    say("host.backups"),
    linkItem(say("host.backup"), "/ui/host/backup"),
    filePicker(say("host.restore"), restore),
    item(say("host.renew"), renewKeys),
  );
}
