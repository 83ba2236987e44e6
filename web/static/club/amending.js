// The host's changes to the past: each is previewed and asked about, and listed in the trail.

import { action, hint, linkItem, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { reloadRemotes, request } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { money, say } from "../lib/words.js";
import { changeList } from "./changes.js";
import { askYesOrNo } from "./question.js";
import { dayName, nightName, seasonName } from "./titles.js";

function sentence({ kind, names, night, game, season, count, stake, unit }) {
  const named = names.map((name) => name || say("change.nameless"));
  return say(`amend.${kind === "reopen" && count ? "reopen-with" : kind}`, {
    first: named[0],
    second: named[1],
    text: named.join(", "),
    night: night && nightName(night),
    season: season ? seasonName(season) : "–",
    amount: money(stake, unit),
    game,
    count,
  });
}

// Resolves to whether it was done.
async function previewAndSend(url, body, title, more) {
  const preview = await request(url, { ...body, preview: true }, true);
  const contents = preview && [h("p", {}, sentence(preview)), changeList(preview.changes), more];
  if (!preview || !(await askYesOrNo(title, contents, say("who.do-it")))) return false;
  if (!(await request(url, body, true))) return false;
  await reloadRemotes();
  toast(say("amend.done"), true);
  return true;
}

export function amend(kind, body, remark = "") {
  const more = hint(`${remark} ${say("amend.can-be-undone")}`.trim());
  return previewAndSend(`/ui/club/amend/${kind}`, body, say("amend.title"), more);
}

export function trail({ entries, more }) {
  const line = (entry) => {
    const { number, date, by_host, taken_back } = entry;
    const facts = [date && dayName(date), say(by_host ? "trail.by-host" : "trail.by-table")];
    const takeBack = () => previewAndSend("/ui/club/take-back", { number }, say("trail.take-back-title"));
    return h(
      "li",
      { key: number },
      h(
        "span",
        {},
        h(taken_back ? "s" : "span", {}, sentence(entry)),
        h("small", {}, [...facts, taken_back && say("trail.taken-back")].filter(Boolean).join(" · ")),
      ),
      page.host &&
        !taken_back &&
        entry.kind !== "result-taken-back" &&
        action(say("trail.take-back"), takeBack),
    );
  };
  return section(
    say("trail.title"),
    entries.length ? h("ul", { class: "ledger trail" }, entries.map(line)) : h("p", {}, say("trail.empty")),
    more && linkItem(say("trail.earlier"), `#trail=${entries[entries.length - 1].number}`),
  );
}
