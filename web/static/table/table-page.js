// The table's page: the lobby between games, and otherwise the game.

import { banners } from "../lib/banners.js";
import { isAfterTheNight, sawItClose } from "../lib/closed-night.js";
import { item } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { connect, followBooks, live } from "../lib/live-table.js";
import { mount, page } from "../lib/page.js";
import { onDemand, repeat } from "../lib/requests.js";
import { guardEveryTap } from "../lib/tap-guard.js";
import { variantOf } from "../lib/variants.js";
import { say } from "../lib/words.js";
import { loadEvening, loadStage, tournamentStage } from "./evening.js";
import { showsLobby } from "./lobby/last-result.js";
import { roleOf } from "./role.js";
import { isSheetOpen, openSheet, sheet, showOrHideSheet } from "./sheet.js";
import { topBar } from "./top-bar.js";

const STAGE_MS = 5000;

const game = onDemand(() => import("./game.js"));
const watchersLobby = onDemand(() => import("../lib/lobby-circle.js"));
const lobby = onDemand(() => import("./lobby/lobby.js"));
const laptop = onDemand(() => import("../laptop/laptop-panel.js"));
const knownEntrant = onDemand(() => import("../tournament/known-entrant.js"));

// Each module exports `NAMESheet`, which gives a title and contents, or null once the game has left it behind.
const SHEETS = {
  agree: onDemand(() => import("./sheets/shares.js")),
  alsoLost: onDemand(() => import("./sheets/pick-a-seat.js")),
  confirm: onDemand(() => import("./sheets/confirm.js")),
  correct: onDemand(() => import("./sheets/correct.js")),
  counters: onDemand(() => import("./sheets/counters.js")),
  fee: onDemand(() => import("./sheets/shares.js")),
  gain: onDemand(() => import("./sheets/counters.js")),
  guide: onDemand(() => import("./guide/guide-sheet.js")),
  invite: onDemand(() => import("./sheets/menu.js")),
  lastGame: onDemand(() => import("./sheets/confirm.js")),
  menu: onDemand(() => import("./sheets/menu.js")),
  misdeal: onDemand(() => import("./sheets/confirm.js")),
  night: onDemand(() => import("./sheets/night.js")),
  people: onDemand(() => import("./sheets/people.js")),
  recap: onDemand(() => import("./sheets/recap.js")),
  rest: onDemand(() => import("./sheets/confirm.js")),
  returns: onDemand(() => import("./sheets/shares.js")),
  ring: onDemand(() => import("./sheets/menu.js")),
  role: onDemand(() => import("./sheets/pick-a-seat.js")),
  score: onDemand(() => import("./sheets/score.js")),
  settings: onDemand(() => import("./sheets/menu.js")),
  story: onDemand(() => import("./sheets/story.js")),
  turn: onDemand(() => import("./sheets/pick-a-seat.js")),
};

const isPlaying = (state) => Boolean(state) && !showsLobby(state);

// Whoever comes later has most likely come to play, so the recap is only offered.
function recap(state) {
  if (!isAfterTheNight(state)) return null;
  if (sawItClose()) return SHEETS.recap()?.recapCard(state);
  return h(
    "div",
    { class: "stack recap" },
    item(say("recap.last"), () => openSheet("recap")),
  );
}

function main(state) {
  if (isPlaying(state)) return game()?.game(state, roleOf(state));
  if (state.lobby?.guests.length) game(); // so that it is here when they start
  return page.plays
    ? lobby()?.lobby(state, roleOf(state))
    : h("div", { class: "game" }, watchersLobby()?.lobbyCircle(state));
}

// The guide follows the game that the lobby is showing.
function variantShown(state) {
  return (!isPlaying(state) && page.plays && lobby()?.chosenVariant(state)) || variantOf(state);
}

guardEveryTap();
mount("top-bar", () => topBar(live.state, isPlaying(live.state) && roleOf(live.state), openSheet));
mount("link-status", () => [
  banners({ ...live, toasts: !isPlaying(live.state) && !isSheetOpen() }),
  localStorage.entrant && knownEntrant()?.callAtTable(),
]);
mount("main", () => live.state && [recap(live.state), main(live.state)]);
if (page.laptop) mount("aside", () => live.state && laptop()?.laptopPanel(!isPlaying(live.state)));
mount(
  "table-sheet",
  () =>
    live.state &&
    sheet(SHEETS, { state: live.state, role: roleOf(live.state), variant: variantShown(live.state) }),
  showOrHideSheet,
);

let wantsGuide = location.hash === "#guide";
history.replaceState(null, "", location.pathname);

connect(() => {
  if (wantsGuide) openSheet("guide");
  wantsGuide = false;
  loadEvening();
  loadStage();
});
followBooks();

// A draw changes nothing at a table that gets no heat, so its lobby has to ask.
repeat(
  STAGE_MS,
  () => tournamentStage() === "waiting" && live.online && !isPlaying(live.state) && loadStage(),
);

if (localStorage.talks === "yes") import("../lib/speech.js");
