// What the hall and the organiser both show of a tournament.

import { action, hint, linkItem, row, table } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { money, say } from "../lib/words.js";

export const entrantName = (name) => name || say("tournament.erased");

function whereAndHow({ venue, table: number, status, walk_in }, venues) {
  const place = (walk_in || status !== "confirmed") && [
    venues[venue],
    number && say("page.table", { number }),
  ];
  return [...(place || []), say(`tournament.status.${status}`)].filter(Boolean).join(" · ");
}

export function heatCard(heat, venues, ...more) {
  const line = ({ name, place, through, absent }) =>
    h(
      "li",
      { class: through && "through" },
      entrantName(name),
      absent && h("small", {}, say("tournament.absent")),
      place && h("small", {}, `${through ? "✓ " : ""}${place}°`),
    );
  return h(
    "article",
    { key: heat.id, class: classes("tile stack", heat.status) },
    h("h3", {}, say(heat.final ? "tournament.final" : "tournament.heat", heat)),
    hint(whereAndHow(heat, venues)),
    h("ol", {}, heat.players.map(line)),
    more,
  );
}

const seatIn = ({ heat, seat }, venues) =>
  [say("page.heat", heat), say("word.seat", { number: seat }), whereAndHow(heat, venues)].join(" · ");

export function whereabouts(
  { heat, seat, standing, absent, awaits_final, elsewhere },
  { venues, champion, rounds },
) {
  if (absent) return say("tournament.absent");
  if (!standing) return seatIn({ heat, seat }, venues);
  const { round, place, still_in } = standing;
  if (champion !== null && place === 1) return say("hall.champion");
  if (!still_in && heat && heat.round < round) return say("tournament.played-without", { round });
  if (!still_in) return say("hall.out", { round, number: place });
  if (elsewhere) return say("hall.elsewhere", { number: round });
  if (awaits_final) return say("hall.awaits-final");
  if (heat?.round === round) return seatIn({ heat, seat }, venues);
  return say(round > rounds.length ? "hall.not-drawn" : "hall.no-seat", { number: round });
}

export function podium({ champion, podium: steps }) {
  const step = ({ place, name, prize }) =>
    h(
      "li",
      { class: `place-${place}` },
      h("b", {}, `${place}°`),
      entrantName(name),
      prize > 0 && h("small", {}, money(prize, "euro")),
    );
  return (
    champion !== null &&
    h(
      "section",
      { class: "wide stack" },
      h("h2", {}, say("tournament.champion", { text: entrantName(champion) })),
      h("ol", { class: "podium" }, steps.map(step)),
    )
  );
}

// `showMore` gets how many to show. A box that is not the hub has only the first `known`.
export function standings(now, showMore) {
  const { standings: ranked, entrants: count, known = count, fees, kept, champion, rounds } = now;
  if (!ranked.length || rounds?.length === 0) return null;
  const prizes = ranked.some(({ prize }) => prize);
  const line = ({ place, name, round, still_in, prize }) => [
    entrantName(name),
    still_in ? say("tournament.still-in") : place,
    round,
    ...(prizes ? [prize ? money(prize, "euro") : ""] : []),
  ];
  const headings = ["player", "place", "reached", ...(prizes ? ["prize"] : [])].map((name) =>
    say(`tournament.${name}`),
  );
  const file = (format) => linkItem(say(`tournament.${format}`), `/ui/hall/results?format=${format}`);
  return [
    table(headings, ranked.map(line)),
    ranked.length < count && hint(say("tournament.shown", { number: ranked.length, high: count })),
    ranked.length < known && row(action(say("tournament.show-more"), () => showMore(ranked.length + 100))),
    fees > 0 && hint(say("tournament.fees", { text: money(fees, "euro") })),
    fees > 0 && champion !== null && hint(say("tournament.kept", { text: money(kept, "euro") })),
    !now.only_this_box && row(file("csv"), file("json")),
  ];
}

export function roundFacts({ players, confirmed, heats }) {
  return say("tournament.round-facts", { players, number: confirmed, high: heats });
}
