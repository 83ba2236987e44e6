// The entrant whom this phone knows, for one tournament, and the call to their heat.

import { linkItem } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { connect, live } from "../lib/live-table.js";
import { page, store } from "../lib/page.js";
import { get, repeat } from "../lib/requests.js";
import { say } from "../lib/words.js";

const CHECK_MS = 5000;

// `me` is what the phone keeps, and `news` is what the box last said of them.
/** @type {Store<{ me: any, news: EntrantNews }>} */
export const known = store({ me: null, news: null });

const kept = () => JSON.parse(localStorage.entrant ?? "null");

function keep(me, news = null) {
  if (me) localStorage.entrant = JSON.stringify(me);
  else localStorage.removeItem("entrant");
  known.set({ me, news });
}

export const forget = () => keep(null);

export function remember(tournament, { who, name }) {
  keep({ tournament, who, name });
  check();
}

// A venue knows a tournament only by its title, so under another name the entry may be another's.
/** @param {EntrantNews} news */
function isStillMe({ tournament, only_this_box, entrant }, me) {
  if (tournament !== me.tournament) return false;
  return only_this_box ? !entrant || entrant.name === me.name : entrant !== null;
}

// Each scan opens a new tab, so another may have changed what is kept.
async function check() {
  const asked = kept();
  if (!asked) return known.me && forget();
  const answer = await get(`/ui/hall/entrant?who=${encodeURIComponent(asked.who)}`);
  const me = kept();
  if (!answer?.ok || me?.who !== asked.who) return;
  if (!isStillMe(answer.data, me)) return forget();
  const { call, entrant } = answer.data;
  const called = call ? `${call.heat} ${call.venue} ${call.table}` : me.called;
  if (called !== me.called) navigator.vibrate?.([300, 150, 300]);
  keep({ ...me, name: entrant?.name ?? me.name, called }, answer.data);
}

/** @param {Call} call */
function wayThere({ table: number, venue, admitted }, atTable) {
  if (!admitted) {
    return h("p", {}, say(venue ? "called.scan-at" : "called.scan", { number, text: venue }));
  }
  if (number === atTable) return h("p", {}, say("called.here"));
  return linkItem(say("called.go", { number }), `/tables/${number}`);
}

// `atTable` is the table whose page, or whose code, this phone has opened.
export function callNotice(atTable) {
  const call = known.news?.call;
  if (!call) return null;
  const headline = say(call.begun ? "called.begun" : "called.title", { text: known.me.name });
  return h(
    "div",
    { class: "call", role: "alert" },
    h("p", {}, headline, " ", h("b", {}, say("called.place", { number: call.table, place: call.seat }))),
    wayThere(call, atTable),
  );
}

// The heat's own table says the rest, and needs the room once play has begun.
export function callAtTable() {
  const call = known.news?.call;
  const isPlayedHere = call?.table === page.table && !call.venue && live.state?.phase !== "draw";
  return !isPlayedHere && callNotice(page.table);
}

known.set({ me: kept() });
repeat(CHECK_MS, check);
connect(check); // as soon as the phone wakes
