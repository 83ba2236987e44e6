// This phone's changes to the lobby. They reach the table in the order they were made, and before its Start.

import { live, UI } from "../../lib/live-table.js";
import { post } from "../../lib/requests.js";
import { toast } from "../../lib/toast.js";
import { say } from "../../lib/words.js";

let outbox = Promise.resolve();
let failures = 0;
// The revisions that this phone's edits made at that version of the table. Each lobby counts afresh.
let own = { version: null, revisions: new Set() };

/** @type {<T>(task: () => Promise<T>) => Promise<T>} */
export function inTurn(task) {
  const done = outbox.then(task);
  outbox = done.catch(() => null);
  return done;
}

// For a task that has its turn.
/** @returns {Promise<{ lobby?: Lobby, refusal?: string }>} */
export async function send(what, body) {
  const answer = await post(`${UI}/lobby/${what}`, body);
  if (!answer?.ok) return { refusal: answer?.data.reason ?? say("page.no-answer") };
  /** @type {State} */
  const { version, lobby } = answer.data;
  if (own.version !== version) own = { version, revisions: new Set() };
  own.revisions.add(lobby.revision);
  return { lobby };
}

// Gives whether the table took it. `body` may be a function that first asks a question, and gives null to cancel.
export function tellLobby(what, body = {}) {
  return inTurn(async () => {
    const fields = typeof body === "function" ? await body() : body;
    const { lobby, refusal } = fields ? await send(what, fields) : {};
    if (refusal) toast(refusal);
    if (!lobby) failures += 1;
    return Boolean(lobby);
  });
}

// The revision that `seen` becomes by this phone's own edits, or null if one that is on its way fails.
export function afterOwnEdits(seen) {
  const failuresBefore = failures;
  return inTurn(async () => {
    let revision = seen;
    while (own.version === live.state.version && own.revisions.has(revision + 1)) revision += 1;
    return failures === failuresBefore ? revision : null;
  });
}
