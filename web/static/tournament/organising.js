// The organiser's line to the hub: each step is followed by a fresh look.

import { remote, request } from "../lib/requests.js";

export const tournament = remote();
export const venueList = remote();

const query = { round: 0, from: 0, name: "" };

export function look(changes = {}) {
  Object.assign(query, changes);
  return Promise.all([
    tournament.load(`/ui/host/tournament?${new URLSearchParams(query)}`),
    venueList.load("/ui/host/venues"),
  ]);
}

const underWay = new Set();

export async function organise(path, body = {}, afterwards = null) {
  // A double click must not enter a roster twice.
  const step = JSON.stringify([path, body]);
  if (underWay.has(step)) return null;
  underWay.add(step);
  const answer = await request(`/ui/host/${path}`, body, true);
  if (answer) afterwards?.();
  underWay.delete(step);
  await look();
  return answer;
}

export function venueNames() {
  return Object.fromEntries(venueList.value.venues.map(({ id, name }) => [id, name]));
}
