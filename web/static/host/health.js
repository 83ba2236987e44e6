// What the doctor found, the guided test, and switching off.

import { action, fold, item, row, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { post, repeat, request } from "../lib/requests.js";
import { rotationControl } from "../lib/rotation-control.js";
import { store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";

// What the box says of its stored files until the host has seen it.
const INCIDENTS = [
  "mended",
  "moves-lost",
  "recovered",
  "started-afresh",
  "unchecked",
  "keys-lost",
  "notes-lost",
];

const STEPS = ["buttons", "red", "green", "blue", "direction", "seat"];

const test = store({ step: null, troubles: null, pressed: {} });

async function guide() {
  const answer = await post("/ui/host/trial", { step: test.step });
  if (answer?.ok) test.set({ pressed: answer.data.pressed });
}

repeat(500, () => test.step && guide());

function goTo(step, troubles) {
  test.set({ step, troubles });
  guide();
}

function trial(state) {
  const { step, troubles } = test;
  if (!step) {
    const results = troubles?.length === 0 ? [say("trial.passed")] : troubles;
    return [
      results?.map((text) =>
        h("p", { class: troubles.length ? "finding fault" : "finding", role: "status" }, text),
      ),
      item(say("trial.start"), () => {
        test.set({ pressed: {} });
        goTo(STEPS[0], []);
      }),
    ];
  }
  const buttons = Object.entries(test.pressed);
  const missing = buttons.filter(([, pressed]) => !pressed).map(([name]) => name);
  const next = (works) => () => {
    const trouble = works ? [] : [say(`trial.${step}.mend`, { text: missing.join(", ") })];
    goTo(STEPS[STEPS.indexOf(step) + 1], [...troubles, ...trouble]);
  };
  const chip = ([name, pressed]) => h("li", { class: pressed ? "chip done" : "chip" }, pressed && "✓ ", name);
  const question = say(`trial.${step}.ask`);
  const answers = {
    buttons: [
      h("ul", { class: "chips" }, buttons.map(chip)),
      row(action(say("trial.next"), next(!missing.length), "main")),
    ],
    seat: [rotationControl(state, question), row(action(say("trial.done"), next(true), "main"))],
  };
  return h(
    "div",
    { class: "finding stack" },
    h("p", { role: "status" }, question),
    answers[step] ?? row(action(say("trial.no"), next(false)), action(say("trial.yes"), next(true), "main")),
  );
}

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
  if (confirm(say("host.power-off-check")) && (await request("/ui/host/power-off"))) {
    toast(say("host.powering-off"), true);
  }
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
    h("div", { class: "stack" }, trial(state)),
    !virtual && item(say("host.power-off"), powerOff),
  );
}
