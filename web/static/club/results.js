// Importing a sheet of results: what was understood and who is who, before anything is stored.

import {
  action,
  filePicker,
  fold,
  form,
  hint,
  item,
  row,
  section,
  submitButton,
  toggle,
} from "../lib/controls.js";
import { currencyField, unitName } from "../lib/currency.js";
import { askWhich } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { store } from "../lib/page.js";
import { post, request, SLOW_ANSWER_MS, uploadInParts } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { ledger, partyName, signed } from "./accounts.js";
import { placeName } from "./paper.js";
import { dayName, today } from "./titles.js";

const FILES = "/ui/host/files";

// `choices` say how to read the file. `matches` has, for each name that the host has
// answered for, the id of whom it means, another name in the sheet, or "" for somebody new.
// `also` has the rows of games that look like ones here, and are to be added all the same.
const EMPTY = { choices: {}, offer: null, problem: "", matches: {}, also: [], busy: false };
const sheet = store(EMPTY);

// A refusal stays on the page, since it names a row that the host has to go and find.
async function ask(route, fields) {
  sheet.set({ busy: true });
  const answer = await post(`${FILES}/${route}`, fields, SLOW_ANSWER_MS);
  sheet.set({ busy: false, problem: answer?.ok ? "" : (answer?.data.message ?? say("page.no-answer")) });
  return answer?.ok ? answer.data : null;
}

async function read(more) {
  sheet.set({ choices: { ...sheet.choices, ...more } });
  sheet.set({ offer: await ask("read-sheet", sheet.choices) });
}

// Who is who can show that a game is here already, so each answer brings a new offer.
async function answer(given) {
  sheet.set(given);
  const { offer, matches, also } = sheet;
  const fresh = await post(`${FILES}/offer-sheet`, { reading: offer.reading, matches, also }, SLOW_ANSWER_MS);
  if (fresh?.ok && sheet.matches === matches && sheet.also === also) {
    sheet.set({ offer: { ...offer, ...fresh.data } });
  }
}

async function send(file) {
  sheet.set({ ...EMPTY, busy: true });
  if (await uploadInParts(`${FILES}/sheet`, file)) await read({});
  else sheet.set(EMPTY);
}

async function cancel() {
  sheet.set(EMPTY);
  await request(`${FILES}/import-sheet`);
}

// Undefined where the host has yet to say, since the name is like somebody's.
function meant({ player, match, candidates }) {
  return sheet.matches[player] ?? match ?? (candidates.length ? undefined : "");
}

async function finish() {
  // An answer that showed a game to be imported already is no longer among the offer's people.
  const listed = Object.fromEntries(sheet.offer.people.map((one) => [one.player, meant(one)]));
  const matches = { ...sheet.matches, ...listed };
  const done = await ask("import-sheet", { reading: sheet.offer.reading, matches, also: sheet.also });
  if (!done) return;
  sheet.set(EMPTY);
  location.hash = "";
  toast(say("import.done", done), true);
}

const currencyForm = (unit) => form(read, currencyField(unit), submitButton(say("results.read-again")));

function question({ code, message, row, text, day_first, month_first, sheets, units }) {
  if (code === "results-which-currency") {
    return [
      h("p", {}, say("setup.which-currency", { text })),
      units.map((unit) => item(unitName(unit), () => read({ unit }))),
    ];
  }
  if (code === "results-no-cents") return [h("p", {}, message), currencyForm("euro")];
  if (code === "results-several-sheets") {
    return [
      h("p", {}, say("results.which-sheet")),
      sheets.map((one) => item(one, () => read({ sheet: one }))),
    ];
  }
  return [
    h("p", {}, say("results.which-date", { row, text })),
    item(dayName(day_first), () => read({ dates: "day-first" })),
    item(dayName(month_first), () => read({ dates: "month-first" })),
  ];
}

const gameName = ({ row, date }) =>
  [say("results.row", { row }), date && dayName(date)].filter(Boolean).join(" · ");

function doubtfulGame(game) {
  const names = game.seats.map(({ name, winner }) => (winner ? `${name} (${say("paper.won")})` : name));
  const others = sheet.also.filter((row) => row !== game.row);
  const set = (adds) => answer({ also: adds ? [...others, game.row] : others });
  return toggle(gameName(game), sheet.also.includes(game.row), set, names.filter(Boolean).join(", "));
}

function gameAsRead(game) {
  const { unit, seats } = game;
  const line = ({ name, winner, place, paid, won }, index) => [
    [partyName({ name, seat: index + 1 }), h("small", {}, winner ? say("paper.won") : placeName(place))],
    (paid > 0 || won > 0) && signed(won - paid, unit),
  ];
  return [h("h3", {}, gameName(game)), ledger(seats.map(line))];
}

function understood(offer) {
  const { new_games, nights, first_date, last_date, known_games, columns, first_games } = offer;
  const span = [...new Set([first_date, last_date])].filter(Boolean).map(dayName).join(" – ");
  const counts = [
    say("results.new", { count: new_games }),
    nights && say("season.night-count", { count: nights }),
  ];
  const readAs = Object.entries(columns).map(([what, heading]) => {
    const meaning = say(`results.column.${what}`);
    return meaning.toLowerCase() === heading.toLowerCase() ? heading : `${heading} = ${meaning}`;
  });
  const warning = (text) => h("p", { class: "finding warning" }, text);
  const remark = (kind, shown) =>
    offer[kind].count > 0 &&
    shown(say(`results.${kind}`, { count: offer[kind].count, text: offer[kind].rows }));
  return [
    h("p", { role: "status" }, [offer.sheet, ...counts, span].filter(Boolean).join(" · ")),
    known_games > 0 && h("p", {}, say("results.known", { count: known_games })),
    last_date > today() && warning(say("results.future", { text: dayName(last_date) })),
    ["differing", "alike"].map((kind) => remark(kind, warning)),
    offer.doubtful.length > 0 &&
      h("div", { key: "doubtful" }, fold(say("results.doubtful"), offer.doubtful.map(doubtfulGame))),
    remark("kept_back", warning),
    remark("left_out", hint),
    hint(say("results.columns", { text: readAs.join(", ") })),
    offer.assumes_unit && fold(say("results.unit-taken", { text: offer.unit }), currencyForm(offer.unit)),
    first_games.length > 0 && fold(say("results.first-games"), first_games.map(gameAsRead)),
  ];
}

function whoIsWho(people, everyone) {
  const names = new Map(
    [...people.flatMap((one) => one.candidates), ...everyone].map((one) => [one.player, one.name]),
  );
  const match = (entries) => answer({ matches: { ...sheet.matches, ...Object.fromEntries(entries) } });
  const choose = async ({ player, name, candidates }) => {
    const ids = new Set([...candidates.map((one) => one.player), "", ...everyone.map((one) => one.player)]);
    const choices = [...ids].map((id) => [id, names.get(id) ?? say("import.new")]);
    const chosen = await askWhich(say("who.title", { text: name }), choices);
    if (chosen !== null) match([[player, chosen]]);
  };
  const line = (one) => {
    const id = meant(one);
    const is = id
      ? say("results.is", { text: names.get(id) })
      : say(id === "" ? "import.new" : "results.who");
    const about = `${say("club.game-count", { count: one.games })} · ${is}`;
    return item(h("span", {}, one.name, h("small", {}, about)), () => choose(one));
  };
  const unclear = people.filter((one) => !one.match && one.candidates.length);
  const open = unclear.filter((one) => meant(one) === undefined);
  const group = (key, members) =>
    members.length > 0 && fold(say(key, { number: members.length }), members.map(line));
  return [
    unclear.length > 0 && [h("p", {}, say("results.unclear")), unclear.map(line)],
    open.length > 1 &&
      item(say("results.rest-are-new", { number: open.length }), () =>
        match(open.map((one) => [one.player, ""])),
      ),
    group(
      "results.regulars",
      people.filter((one) => one.match),
    ),
    group(
      "results.newcomers",
      people.filter((one) => !one.candidates.length),
    ),
  ];
}

export function resultsPage(everyone) {
  const { offer, problem, busy } = sheet;
  const back = action(say("who.cancel"), cancel);
  const shown = () => {
    if (!offer) return [hint(say("results.hint")), filePicker(say("results.file"), send)];
    if (offer.question) return [question(offer.question), row(back)];
    const isReady = offer.new_games > 0 && offer.people.every((one) => meant(one) !== undefined);
    return [
      understood(offer),
      offer.people.length > 0 && [h("h3", {}, say("results.who-is-who")), whoIsWho(offer.people, everyone)],
      row(back, action(say("import.do"), finish, "main", { disabled: !isReady })),
    ];
  };
  return section(
    say("results.title"),
    busy ? h("p", { role: "status" }, say("import.busy")) : shown(),
    problem && h("p", { class: "finding warning", role: "alert" }, problem),
  );
}
