// A game on this phone: the seats and the pad, joined to the table.

import { classes, h } from "../lib/dom.js";
import { act, handOf, isSending, live, move, UI, watch } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { request } from "../lib/requests.js";
import { seatCircle } from "../lib/seats.js";
import { tableCentre } from "../lib/table-centre.js";
import { toastLine } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { askedSeat, choose, clearCard, enterCard, enterTheDraw, unsavedCards } from "./card-entry.js";
import { evening, nightQuestion } from "./evening.js";
import { justNamed, nameLoser, takesMoreLosers } from "./losers.js";
import { pad } from "./pad.js";
import { returning, roleOf } from "./role.js";
import { isSheetOpen, openSheet } from "./sheet.js";
import { keepScore, takeOverNotice, takeSeat } from "./take-role.js";
import { guard, settle } from "./tap-guard.js";

function seatAction(state, role, seat) {
  if (!page.plays) return null;
  const { counters } = state.seats[seat - 1];
  // A second loser counts even if the first has ended the game.
  if (role.scorer && counters && takesMoreLosers(state) && !justNamed(state).includes(seat)) {
    return () => nameLoser(state, seat);
  }
  if (state.phase === "over") return null;
  if (!role.scorer && !role.seat) return () => takeSeat(seat);
  if (!role.mayAct) return null;
  if (state.phase === "draw") {
    if (!state.drawing.includes(seat)) return null;
    return askedSeat(state, role) ? () => choose(seat) : () => move(`dealer ${seat}`);
  }
  if (!role.scorer || !counters) return null;
  if (state.sides.length) return () => move(`lose ${seat}`);
  if (state.phase === "showdown") return () => choose(seat);
  return state.legal.includes("showdown") ? () => nameLoser(state, seat) : null;
}

function actionsOf(state, role) {
  const canGoBack = state.unplayed && evening.value?.follows_a_game === state.game;
  return {
    move,
    open: openSheet,
    card: (token) => enterCard(live.state, role, token),
    clear: clearCard,
    pay: (seat) => nameLoser(state, seat),
    enterTheDraw,
    keepScore: () => keepScore(true),
    trackTurns: () => request(`${UI}/preferences`, { tracking: true }),
    newGame: () => request(`${UI}/lobby/open`),
    rematch: () => act("rematch"),
    setUpRing: page.table === 1 && (() => openSheet("ring")),
    backToLastGame: canGoBack && (() => openSheet("lastGame")),
  };
}

// What a tap on the pad would mean, and whether it is this phone's own player who is wanted.
let drawn = { meaning: null, wanted: null };

function note(state, role, asked) {
  const meaning = `${handOf(state)} ${state.phase} ${asked}`;
  const myWord =
    state.table.tracking && role.seat && state.turn === role.seat && `${state.hand} ${Boolean(state.ask)}`;
  const myCard =
    state.phase === "showdown" && !state.sides.length && state.awaited.includes(role.seat) && "card";
  return { meaning, wanted: myWord || myCard };
}

watch((before, state) => {
  const role = roleOf(state);
  const now = note(state, role, askedSeat(state, role));
  if (!before || before.version === state.version) return;
  if (now.meaning !== drawn.meaning && !isSending()) settle();
  if (now.wanted && now.wanted !== drawn.wanted && navigator.vibrate) navigator.vibrate(120);
});

export function game(state, role) {
  const seat = askedSeat(state, role);
  drawn = note(state, role, seat);
  const cards = unsavedCards();
  const centre = tableCentre(state, {
    first: [
      !isSheetOpen() && toastLine(),
      takeOverNotice(),
      nightQuestion(state, role),
      takesMoreLosers(state) &&
        h("p", { key: String(justNamed(state)), class: "anyone-else" }, say("play.anyone-else")),
    ],
    onCorrect:
      role.mayAct &&
      state.legal.includes("correct") &&
      (() => openSheet("correct", { hand: state.result.hand })),
    offered: returning(state, role).map((player) => player.seat),
  });
  return h(
    "div",
    { class: classes("game", guard.settling && "settling", !live.online && "unlinked") },
    seatCircle(state, {
      mine: role.seat,
      chosen: seat,
      cards,
      onSeat: (one) => seatAction(state, role, one),
      centre,
    }),
    page.plays &&
      pad(state, role, actionsOf(state, role), {
        seat,
        card: seat && (cards[seat] ?? state.seats[seat - 1].card),
      }),
  );
}
