// Taps that the box could not confirm. The page asks until it knows, and then says what it found.

import { store } from "./page.js";
import { pause, post } from "./requests.js";

const ASK_EVERY_MS = 2000;

/** @type {Store<{ outcome: "unknown" | "saved" | "not-saved" | null }>} */
export const unconfirmed = store({ outcome: null });

let asking = new Set();

export async function findOut(url, id) {
  const ours = asking.add(id);
  unconfirmed.set({ outcome: "unknown" });
  while (asking === ours) {
    const answer = await post(url, { id });
    if (asking !== ours) return;
    if (answer?.ok) {
      ours.delete(id);
      // Those in doubt together were made on one version of the table, so one at most was saved.
      if (answer.data.saved || !ours.size) settle(answer.data.saved ? "saved" : "not-saved");
      return;
    }
    if (answer?.status === 401) return settle(); // the page says that it is shut out
    await pause(ASK_EVERY_MS);
  }
}

export function settle(outcome = null) {
  asking = new Set();
  if (outcome !== unconfirmed.outcome) unconfirmed.set({ outcome });
}
