// What the doctor found, the guided test, and switching off.

import { action, fold, hint, item, linkItem, row, section } from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { request } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { selfTest } from "./self-test.js";

// What the box says of its stored files until the host has seen it.
const INCIDENTS = [
  "mended",
  "moves-lost",
  "recovered",
  "started-afresh",
  "unchecked",
  "keys-lost",
  "notes-lost",
  "sync-failed",
];

function trouble({ code, level, text }, reload) {
  const seen = async () => (await request("/ui/host/recovery-seen")) && reload();
  return h(
    "div",
    { class: `finding stack ${level}` },
    h("p", {}, h("b", {}, say(`host.level.${level}`), ": "), text),
    INCIDENTS.includes(code) && row(action(say("host.seen"), seen)),
  );
}

async function powerOff() {
  if (!(await askYesOrNo(say("host.power-off"), say("host.power-off-check")))) return;
  if (await request("/ui/host/power-off")) toast(say("host.powering-off"), true);
}

export function health({ findings, virtual }, state, reload) {
  const ofLevel = (level) => findings.filter((finding) => finding.level === level);
  const troubles = [...ofLevel("fault"), ...ofLevel("warning")];
  const passed = ofLevel("fine").map(({ text }) => h("p", { class: "hint" }, text));
  return section(
    say("host.health"),
    h(
      "div",
      { class: "stack" },
      troubles.length
        ? troubles.map((finding) => trouble(finding, reload))
        : h("p", { class: "finding" }, say("host.all-fine")),
    ),
    fold(say("host.checks", { count: passed.length }), passed),
    h("div", { class: "stack" }, selfTest(state)),
    linkItem(say("host.bug-report"), "/ui/host/bug-report"),
    hint(say("host.bug-report-hint")),
    !virtual && item(say("host.power-off"), powerOff),
  );
}
