// A roster as a table, in which the organiser picks the sheet, the columns and the rows.

import { action, filePicker, form, hint, row, select, submitButton, toggle } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { store } from "../lib/page.js";
import { requestId, upload } from "../lib/requests.js";
import { say } from "../lib/words.js";
import { roundChoices } from "./entries.js";
import { organise } from "./organising.js";

const MOST_REMARKS = 12;
const ROWS_AT_A_TIME = 100;
const NO_COLUMN = "none";

const editing = store({ roster: null });

function preview(file, sheet = null, columns = [], apart = null) {
  const query = new URLSearchParams([
    ...(sheet ? [["sheet", sheet]] : []),
    ...columns.map((n) => ["column", n]),
    ...(apart ? [["apart", apart]] : []),
  ]);
  return upload(`/ui/host/files/roster?${query}`, file);
}

async function read(file, sheet = null) {
  const roster = await preview(file, sheet);
  if (roster) editing.set({ roster: { ...roster, file, id: requestId(), from: 0, onlyLeftOut: false } });
}

const edit = (changes) => editing.set({ roster: { ...editing.roster, ...changes } });

const leftOutOf = (rows) => rows.filter(({ taken }) => !taken);

// The rows are the same whichever columns are read, so what was `changed` by hand is laid over them.
async function reread(choices) {
  const { file, sheet, chosenByHand, apartByHand } = { ...editing.roster, ...choices };
  const roster = await preview(file, sheet, chosenByHand, apartByHand);
  const now = editing.roster;
  if (!roster || now?.file !== file || now.sheet !== sheet) return;
  const rows = roster.rows.map((line, index) => {
    const { changed } = now.rows[index];
    return { ...line, ...changed, changed };
  });
  const narrowed = now.onlyLeftOut && { from: 0, onlyLeftOut: leftOutOf(rows) };
  edit({ ...roster, ...choices, rows, id: requestId(), ...narrowed });
}

// Other names are another request, while the same ones sent again enter nobody twice.
function editRows(lines, changes) {
  for (const line of lines) Object.assign(line, changes, { changed: { ...line.changed, ...changes } });
  edit({ id: requestId() });
}

function chip(label, pressed, onclick) {
  const props = {
    type: "button",
    class: classes("chip", pressed && "done"),
    "aria-pressed": String(pressed),
  };
  return h("button", { ...props, onclick }, label);
}

function choices({ file, sheets, sheet, columns, chosen, rows }) {
  const widest = rows.slice(0, 60).reduce((best, one) => (filled(one) > filled(best) ? one : best), rows[0]);
  const column = (number, index) => {
    const place = chosen.indexOf(number) + 1;
    const others = place ? chosen.filter((other) => other !== number) : [...chosen, number];
    const label = widest.cells[index] || say("roster-page.column", { number });
    const choose = () =>
      others.length ? reread({ chosenByHand: others, chosen: others }) : edit({ chosen: [] });
    return chip(place ? `${place}. ${label}` : label, place > 0, choose);
  };
  return [
    sheets.length > 0 &&
      select(
        say("roster-page.sheet"),
        [["", say("tournament.choose")], ...sheets.map((one) => [one, one])],
        sheet ?? "",
        (one) => read(file, one),
      ),
    columns.length > 1 && [
      hint(say("roster-page.columns")),
      h(
        "div",
        { class: "chips", role: "group", "aria-label": say("roster-page.columns") },
        columns.map(column),
      ),
    ],
  ];
}

function keepingApart({ columns, headings, apart, also_apart }) {
  const label = (number) => headings[columns.indexOf(number)] || say("roster-page.column", { number });
  return (
    columns.length > 1 && [
      select(
        say("roster-page.apart"),
        [[NO_COLUMN, say("roster-page.apart-none")], ...columns.map((number) => [number, label(number)])],
        apart ?? NO_COLUMN,
        (apartByHand) => reread({ apartByHand }),
      ),
      apart && hint(say("roster-page.apart-by", { text: headings[columns.indexOf(apart)] || apart })),
      also_apart.length > 0 && hint(say("roster-page.apart-not-by", { text: also_apart.join(", ") })),
    ]
  );
}

const filled = ({ cells }) => cells.filter(Boolean).length;

// The box compared the names as it read them, so one that has been corrected since is no longer a repeat.
function repeatedNames({ rows, repeats }) {
  const stands = ({ taken, changed }) => taken && changed?.name === undefined;
  const groups = repeats
    .map((group) => ({ ...group, lines: group.lines.map((index) => rows[index]).filter(stands) }))
    .filter(({ entered, lines }) => lines.length > (entered ? 0 : 1));
  const remark = (key, lines, name = null) => {
    const names = lines.slice(0, MOST_REMARKS).map((line) => line.name);
    return h("p", { class: "finding warning" }, say(`roster-page.${key}`, { text: names.join(", "), name }));
  };
  const again = groups.flatMap(({ same, entered, lines }) => (same && entered ? lines : []));
  const surplus = groups.flatMap(({ same, entered, lines }) => (same ? lines.slice(entered ? 0 : 1) : []));
  return [
    again.length > 0 && remark("entered", again),
    groups
      .filter(({ same, entered }) => !(same && entered))
      .slice(0, MOST_REMARKS)
      .map(({ entered, lines }) => remark(entered ? "like-entered" : "duplicate", lines, entered)),
    surplus.length > 0 &&
      row(action(say("roster-page.drop-repeats"), () => editRows(surplus, { taken: false }))),
  ];
}

function rowsTable({ rows, columns, from, onlyLeftOut }) {
  const leftOut = leftOutOf(rows).length;
  const hidden = rows.filter((one) => one.hidden).length;
  const listed = onlyLeftOut || rows;
  const starts = listed.map((_, index) => index).filter((index) => index % ROWS_AT_A_TIME === 0);
  const line = (one) => {
    const number = one.row;
    const onchange = (event) => editRows([one], { taken: event.target.checked });
    const oninput = (event) => editRows([one], { name: event.target.value });
    const tick = {
      type: "checkbox",
      checked: one.taken,
      "aria-label": say("roster-page.row", { number }),
      onchange,
    };
    return h(
      "tr",
      { class: !one.taken && "left-out" },
      h("td", {}, h("label", {}, h("input", tick), number)),
      h(
        "td",
        {},
        h("input", { value: one.name, "aria-label": say("roster-page.name-in", { number }), oninput }),
      ),
      one.cells.map((cell) => h("td", {}, cell)),
    );
  };
  const headings = [
    "✓",
    say("tournament.player"),
    ...columns.map((number) => say("roster-page.column", { number })),
  ];
  const narrow = (wanted) => edit({ from: 0, onlyLeftOut: wanted && leftOutOf(rows) });
  return [
    hint(say("roster-page.check")),
    hidden > 0 && hint(say("roster-page.hidden-rows", { count: hidden })),
    (leftOut > 0 || onlyLeftOut) &&
      toggle(say("roster-page.only-left-out", { number: leftOut }), Boolean(onlyLeftOut), narrow),
    starts.length > 1 &&
      select(
        say("roster-page.rows"),
        starts.map((start) => [start, say("roster-page.rows-from", { number: listed[start].row })]),
        from,
        (start) => edit({ from: start }),
      ),
    h(
      "div",
      { class: "scrolls roster", tabindex: 0, role: "group", "aria-label": say("roster-page.rows") },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((text) => h("th", { scope: "col" }, text)),
          ),
        ),
        h("tbody", {}, listed.slice(from, from + ROWS_AT_A_TIME).map(line)),
      ),
    ),
  ];
}

function check(roster, now) {
  const { rows, problem, id } = roster;
  const entrants = rows.filter(({ taken, name }) => taken && name.trim());
  const names = entrants.map(({ name }) => name);
  const groups = entrants.map(({ group }) => group);
  const faults = rows.filter(({ fault, taken }) => fault && !taken).map(({ fault }) => fault);
  const round = roster.round ?? roundChoices(now)[0][0];
  const close = () => editing.set({ roster: null });
  const enter = () => organise("files/entries", { names, groups, round, id }, close);
  return [
    [problem, ...faults.slice(0, MOST_REMARKS)].map(
      (text) => text && h("p", { class: "finding fault", role: "alert" }, text),
    ),
    h("div", { class: "stack" }, choices(roster)),
    h("div", { class: "stack" }, keepingApart(roster)),
    h("div", { class: "stack" }, repeatedNames(roster)),
    h("div", { class: "stack" }, rows.length > 0 && rowsTable(roster)),
    select(say("tournament.first-round"), roundChoices(now), round, (chosen) => edit({ round: chosen })),
    row(
      action(say("page.back"), close),
      action(say("roster-page.add", { count: names.length }), enter, "main", { disabled: !names.length }),
    ),
  ];
}

export const isCheckingRoster = () => editing.roster !== null;

export function roster(now) {
  if (editing.roster) return check(editing.roster, now);
  return [
    form(
      ({ names }) => read(new Blob([names])),
      h(
        "label",
        { class: "field" },
        say("roster-page.paste"),
        h("textarea", { name: "names", rows: 4, required: true }),
      ),
      submitButton(say("roster-page.read"), now.step === "enter" && "main"),
    ),
    filePicker(say("roster-page.upload"), (file) => read(file)),
  ];
}
