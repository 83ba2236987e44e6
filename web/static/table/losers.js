// The scorer's tap on who lost. It is saved at once, and a second tap soon after joins the same showdown.

import { act } from "../lib/live-table.js";
import { store } from "../lib/store.js";

const SAME_SHOWDOWN_MS = 5000;

// `saved` is the table's answer to the last tap, and `version` is null until that has come.
const named = store({ seats: [], saved: null, version: null, takesMore: false });
let timer;

// Those whom this phone has just named, while nothing else has happened.
export function justNamed(state) {
  return named.version === null || named.version === state.version ? named.seats : [];
}

export function takesMoreLosers(state) {
  return named.takesMore && justNamed(state).length > 0;
}

// Another move in place of the last tap's, so that one undo still takes back the whole showdown.
export async function replaceLastTap(move) {
  const last = await named.saved;
  return last && act("score", { move, replacing: true }, last.version);
}

export async function nameLoser(state, seat) {
  const joins = takesMoreLosers(state) && !named.seats.includes(seat);
  const seats = joins ? [...named.seats, seat] : [seat];
  const move = `lose ${seats.join(" ")}`;
  const afterLastTap = async (sent) => act("score", { move }, (await sent)?.version);
  const lastIsOnItsWay = named.saved && named.version === null;
  const saved = joins
    ? replaceLastTap(move)
    : lastIsOnItsWay
      ? afterLastTap(named.saved)
      : act("score", { move });
  named.set({ seats, saved, version: null, takesMore: true });
  clearTimeout(timer);
  timer = setTimeout(() => named.set({ takesMore: false }), SAME_SHOWDOWN_MS);
  const answer = await saved;
  if (named.saved === saved) named.set(answer ? { version: answer.version } : { seats: [], saved: null });
}
