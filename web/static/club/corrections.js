// The host's corrections, of the club and of a tournament, and the trail of them.

import { action, linkItem, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { reloadRemotes } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { money, say } from "../lib/words.js";
import { propose } from "./preview.js";
import { dayName, nightName, seasonName } from "./titles.js";

function sentence({ kind, names, night, season, stake, unit, ...details }) {
  const named = names.map((name) => name || say("change.nameless"));
  return say(`correction.${kind === "reopen" && details.count ? "reopen-with" : kind}`, {
    ...details,
    first: named[0],
    second: named[1],
    text: named.join(", "),
    night: night && nightName(night),
    season: season ? seasonName(season) : "–",
    amount: money(stake, unit),
  });
}

export function describeCorrection(preview, remark = "") {
  return {
    title: say("correction.title"),
    sentence: sentence(preview),
    remark: `${remark} ${say("correction.can-be-undone")}`.trim(),
  };
}

// Resolves to whether it was done.
async function send(url, body, describe) {
  if (!(await propose(url, body, describe))) return false;
  await reloadRemotes();
  toast(say("correction.done"), true);
  return true;
}

export function correct(kind, body, remark = "") {
  return send(`/ui/club/correct/${kind}`, body, (preview) => describeCorrection(preview, remark));
}

function trailLine(entry) {
  const { number, date, by_host, taken_back, facts } = entry;
  const about = [date && dayName(date), say(by_host ? "trail.by-host" : "trail.by-table")];
  const describe = (preview) => ({ title: say("trail.take-back-title"), sentence: sentence(preview) });
  return h(
    "li",
    { key: number },
    h(
      "span",
      {},
      h(taken_back ? "s" : "span", {}, [sentence(entry), ...facts].join(" ")),
      h("small", {}, [...about, taken_back && say("trail.taken-back")].filter(Boolean).join(" · ")),
    ),
    page.host &&
      !taken_back &&
      entry.kind !== "result-taken-back" &&
      action(say("trail.take-back"), () => send("/ui/club/take-back", { number }, describe)),
  );
}

export function trailList({ entries, more }) {
  return [
    entries.length
      ? h("ul", { class: "ledger trail" }, entries.map(trailLine))
      : h("p", {}, say("trail.empty")),
    more && linkItem(say("trail.earlier"), `/club#trail=${entries[entries.length - 1].number}`),
  ];
}

export const trail = (loaded) => section(say("trail.title"), trailList(loaded));
