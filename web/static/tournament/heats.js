// What the hall and the organiser both show of a tournament.

import { hint, linkItem, row, section, table } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { money, say } from "../lib/words.js";

export const entrantName = (name) => name || say("tournament.erased");

export function whereAndHow({ venue, table: number, status }, venues) {
  const place = status !== "confirmed" && [venues[venue], number && say("page.table", { number })];
  return [...(place || []), say(`tournament.status.${status}`)].filter(Boolean).join(" · ");
}

export function heatCard(heat, venues, ...more) {
  const line = ({ name, place, through }) =>
    h(
      "li",
      { class: through && "through" },
      entrantName(name),
      place && h("small", {}, `${through ? "✓ " : ""}${place}°`),
    );
  return h(
    "article",
    { key: heat.id, class: classes("tile stack", heat.status) },
    h("h3", {}, say("tournament.heat", heat)),
    hint(whereAndHow(heat, venues)),
    h("ol", {}, heat.players.map(line)),
    more,
  );
}

export const seatIn = ({ heat, seat }, venues) =>
  [say("page.heat", heat), say("word.seat", { number: seat }), whereAndHow(heat, venues)].join(" · ");

export function whereabouts({ heat, seat, standing, absent }, venues) {
  if (absent) return say("tournament.absent");
  if (!standing.still_in) return say("hall.out", { round: standing.round, number: standing.place });
  if (heat?.round !== standing.round) return say("hall.not-drawn", { number: standing.round });
  return seatIn({ heat, seat }, venues);
}

export function podium({ champion, standings }) {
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
      h("ol", { class: "podium" }, standings.filter(({ place }) => place <= 3).map(step)),
    )
  );
}

export function standings({ standings: ranked, fees, kept, champion, rounds }) {
  if (!rounds.length) return null;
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
  return section(
    say("tournament.standings"),
    table(headings, ranked.map(line)),
    fees > 0 && hint(say("tournament.fees", { text: money(fees, "euro") })),
    fees > 0 && champion !== null && hint(say("tournament.kept", { text: money(kept, "euro") })),
    row(file("csv"), file("json")),
  );
}

export function roundFacts({ players, confirmed, heats }) {
  return say("tournament.round-facts", { players, number: confirmed, high: heats });
}
