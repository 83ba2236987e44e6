// The one dialog that says what a correction would change, and asks.

import { hint } from "../lib/controls.js";
import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { request } from "../lib/requests.js";
import { say } from "../lib/words.js";
import { ledger, signed } from "./accounts.js";

function counted(what, number) {
  return number !== 0 && `${number > 0 ? "+" : "−"}${say(`change.${what}`, { count: Math.abs(number) })}`;
}

// These change more than money and wins, so "nothing changes" would mislead.
const OTHER_CHANGES = /^(league|order|date|(un)?paid)/;

function consequences({ kind, facts, changes }) {
  const line = ({ name, cause, unit, games, wins, amount }) => [
    [
      cause ? say(`cause.${cause}`) : name || say("change.nameless"),
      h("small", {}, [counted("games", games), counted("wins", wins)].filter(Boolean).join(", ")),
    ],
    amount !== 0 && signed(amount, unit),
  ];
  return [
    facts.map((text) => h("p", { class: "finding" }, text)),
    changes.length > 0 && [
      facts.length > 0 && h("h3", {}, say("change.in-season")),
      ledger(changes.map(line)),
    ],
    changes.length + facts.length === 0 && !OTHER_CHANGES.test(kind) && h("p", {}, say("change.none")),
  ];
}

// Sends a step, and asks about each preview that the box answers with. Resolves to whether it was made.
// `describe` gives a preview's `title`, `sentence` and `remark`, or null to agree without asking.
export async function propose(url, body, describe) {
  let answer = await request(url, body, true);
  for (let again = false; answer?.digest; again = true) {
    const shown = describe(answer);
    const contents = shown && [
      again && h("p", { class: "finding warning", role: "alert" }, say("change.has-changed")),
      shown.sentence && h("p", {}, shown.sentence),
      consequences(answer),
      shown.remark && hint(shown.remark),
    ];
    if (shown && !(await askYesOrNo(shown.title, contents, say("who.do-it")))) return false;
    answer = await request(url, { ...body, agreed: answer.digest }, true);
  }
  return Boolean(answer);
}
