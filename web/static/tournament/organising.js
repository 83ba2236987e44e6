// The organiser's line to the hub: each step is followed by a fresh look.

import { describeCorrection } from "../club/corrections.js";
import { propose } from "../club/preview.js";
import { remote } from "../lib/requests.js";
import { say } from "../lib/words.js";

export const tournament = remote();
export const venueList = remote();
export const trail = remote();

/** @type {Record<string, any>} */
const query = { round: 0, from: 0, name: "", standings: 10 };

export async function look(changes = {}) {
  Object.assign(query, changes);
  await Promise.all([
    tournament.load(`/ui/host/tournament?${new URLSearchParams(query)}`),
    venueList.load("/ui/host/venues"),
  ]);
  if (tournament.value?.number) await trail.load(`/ui/club/trail?tournament=${tournament.value.number}`);
}

const underWay = new Set();

export async function organise(path, body = {}, afterwards = null) {
  // A double click must not take a step twice.
  const step = JSON.stringify([path, body]);
  if (underWay.has(step)) return null;
  underWay.add(step);
  const done = await propose(`/ui/host/${path}`, body, describeCorrection);
  if (done) afterwards?.();
  underWay.delete(step);
  // The next step is always in the last round.
  await look(done && query.round ? { round: 0, from: 0 } : {});
  return done;
}

export function venueNames() {
  return Object.fromEntries(venueList.value.venues.map(({ id, name }) => [id, name]));
}

export const venueName = (id) => (id === "here" ? say("tournament.here") : (venueNames()[id] ?? "…"));
