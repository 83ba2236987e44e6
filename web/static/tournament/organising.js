// The organiser's line to the hub: each step is followed by a fresh look.

import { remote, request } from "../lib/requests.js";
import { store } from "../lib/store.js";
import { say } from "../lib/words.js";

export const tournament = remote();
export const venueList = remote();

/** @type {Record<string, any>} */
const query = { round: 0, from: 0, name: "", standings: 10, trail: 5 };

export function look(changes = {}) {
  Object.assign(query, changes);
  return Promise.all([
    tournament.load(`/ui/host/tournament?${new URLSearchParams(query)}`),
    venueList.load("/ui/host/venues"),
  ]);
}

export const proposed = store({ correction: null });

const underWay = new Set();

export async function organise(path, body = {}, afterwards = null) {
  // A double click must not take a step twice.
  const step = JSON.stringify([path, body]);
  if (underWay.has(step)) return null;
  underWay.add(step);
  const answer = await request(`/ui/host/${path}`, body, true);
  // A correction is answered with what it would change, and made once that has been agreed.
  const asks = answer?.changes?.length > 0;
  if (answer) proposed.set({ correction: asks ? { path, body, afterwards, changes: answer.changes } : null });
  if (answer && !asks) afterwards?.();
  underWay.delete(step);
  await look();
  return answer;
}

export function venueNames() {
  return Object.fromEntries(venueList.value.venues.map(({ id, name }) => [id, name]));
}

export const venueName = (id) => (id === "here" ? say("tournament.here") : (venueNames()[id] ?? "…"));
