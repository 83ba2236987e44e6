// The organiser's page: the one next step, and everything else folded away beneath it.

import { trailList } from "../club/corrections.js";
import { banners } from "../lib/banners.js";
import { fold, hint, linkItem, section } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { mount } from "../lib/page.js";
import { network, repeat } from "../lib/requests.js";
import { say } from "../lib/words.js";
import { askingBoxes, boxes, mismatchedBoxes, refusedHeats } from "./boxes.js";
import { entrants, unseated } from "./entries.js";
import { podium, standings } from "./heats.js";
import { look, tournament, trail, venueList } from "./organising.js";
import { planForm } from "./plan.js";
import { question, takings } from "./qualifying.js";
import { isCheckingRoster, roster } from "./roster.js";
import { disputes, nextRound, round } from "./rounds.js";

const STEPS = {
  enter: (now) => section(say("roster-page.title"), roster(now)),
  qualify: (now) =>
    section(say("tournament.qualifying"), hint(say("tournament.qualifying-hint")), takings(now)),
  identify: question,
  draw: nextRound,
  send: round,
  play: round,
  over: (now) => [podium(now), linkItem(say("tournament.share"), "/club#share=tournament")],
};

function running(now) {
  const step = isCheckingRoster() ? "enter" : now.step;
  const aside = (key, content) => content && fold(say(key), content);
  return [
    hint(`${now.title} · ${say("tournament.entrants", { count: now.entrants })}`),
    h("div", { class: "stack" }, disputes(now), unseated(now), refusedHeats(now)),
    h("div", { key: `${step} ${now.rounds.length}`, class: "next-step stack" }, STEPS[step](now)),
    h(
      "div",
      { class: "asides" },
      aside("tournament.more-entries", !["enter", "over"].includes(step) && roster(now)),
      aside("tournament.mend", now.entrants > 0 && entrants(now)),
      aside("tournament.qualifying", now.plan.qualifying && step !== "qualify" && takings(now)),
      aside("tournament.rounds", STEPS[step] !== round && round(now)),
      aside(
        "tournament.standings",
        standings(now, (most) => look({ standings: most })),
      ),
      aside("tournament.trail", trail.value?.entries.length > 0 && trailList(trail.value)),
      aside("boxes.title", boxes(venueList.value, !now.plan.qualifying)),
      aside("tournament.settings", planForm(now.plan)),
      aside("tournament.new", planForm()),
    ),
  ];
}

function organiserPage() {
  const now = tournament.value;
  if (!now || !venueList.value) return null;
  const creating = () => [
    h("div", { class: "next-step" }, section(say("tournament.new"), planForm())),
    h("div", { class: "asides" }, fold(say("boxes.title"), boxes(venueList.value, true))),
  ];
  return h(
    "div",
    { key: now.number, class: "organiser stack" },
    h("div", { class: "stack" }, askingBoxes(venueList.value), mismatchedBoxes(venueList.value)),
    now.title ? running(now) : creating(),
  );
}

mount("link-status", () => banners(network));
mount("tournament-page", organiserPage);

repeat(2000, look);
