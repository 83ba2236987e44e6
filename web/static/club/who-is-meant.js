// Asking whom a typed name means, whenever it could mean more than one person.

import { field, hint } from "../lib/controls.js";
import { askForm, askWhich } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { get, request } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { propose } from "./preview.js";

const UI = `/ui/tables/${page.table}`;

async function lookUp(query) {
  const answer = await get(`${UI}/who?${new URLSearchParams(query)}`);
  if (!answer?.ok) toast(answer?.data.message ?? say("page.no-answer"));
  return answer?.ok ? answer.data : null;
}

function choose(title, choices, describe) {
  const labelled = (choice) => {
    const [label, more] = describe(choice);
    return [choice, h("span", {}, label, more && h("small", {}, more))];
  };
  return askWhich(title, choices.map(labelled));
}

// The choice as the box takes it: a known `player`, or a `name`, with a `note` if it needs one.
async function withWho({ person, needs_note }, name) {
  if (person) return { player: person.player };
  if (!needs_note) return { name };
  const fields = await askForm(
    say("who.note-title", { text: name }),
    say("setup.save"),
    field(say("who.note"), { name: "note", required: true, maxlength: 40 }),
    hint(say("who.note-hint")),
  );
  return fields && { name, note: fields.note };
}

// Resolves to a person: `name` to show, `handle` to type, and `player` if they are known. Or to null.
async function personOf(choice, typed) {
  if (!choice || choice.person) return choice?.person;
  const who = await withWho(choice, typed);
  // Only a namesake must be stored before playing, since the name alone would mean the other.
  return who?.note ? request(`${UI}/newcomer`, who) : who && { name: typed, handle: typed };
}

// Whom a name for an empty seat means. `present` are the `player` and `name` of those who have one.
export async function newcomer(name, { present = [], inTheGame = false } = {}) {
  const found = await lookUp({ name });
  if (!found) return null;
  const { typed } = found;
  const isPresent = ({ person, seated }) =>
    inTheGame ? seated : person && present.some(({ player }) => player === person.player);
  const hasNamesake = present.some((one) => one.name.toLowerCase() === typed.toLowerCase());
  const open = found.choices
    .filter((choice) => !isPresent(choice))
    .map((choice) => ({ ...choice, needs_note: choice.needs_note || hasNamesake }));
  const exact = found.choices.filter(({ person }) => person?.exact);
  if (exact.length === 1 && !isPresent(exact[0]) && !hasNamesake) return exact[0].person;
  if (open.length === 1) return personOf(open[0], typed);
  const describe = ({ person }) => [person ? person.name : say("who.new", { text: typed })];
  return personOf(await choose(say("who.title", { text: typed }), open, describe), typed);
}

// Asks what a name that was typed over somebody's means. `where` is their `seat` or their `player`.
async function askAboutChange(where, name, shownAs) {
  const found = await lookUp({ ...where, name });
  if (!found) return null;
  const describe = ({ meant, person, needs_note }) => {
    const details = { old: found.old_name || shownAs, text: person?.name ?? found.typed };
    const asTyped = meant === "other" ? "new" : needs_note ? "namesake" : meant;
    const kind = person ? meant : asTyped;
    const more = meant === "other" ? (where.seat ? "this-game" : "next-game") : meant;
    return [say(`who.is.${kind}`, details), say(`who.then.${more}`, details)];
  };
  const exact = found.choices.filter(({ person }) => person?.exact);
  const isBlank = !found.old_name && !found.choices.some(({ meant, person }) => meant === "other" && !person);
  const plain = isBlank && (found.choices.length === 1 ? found.choices[0] : exact.length === 1 && exact[0]);
  const choice =
    plain && !plain.seated
      ? plain
      : await choose(say("who.title", { text: found.typed }), found.choices, describe);
  return choice && { ...found, choice, sentence: describe(choice)[0] };
}

// Money and wins that would change hands are shown first.
async function correct({ old, game, typed, choice, sentence }) {
  const who = await withWho(choice, typed);
  const body = who && { old, game, meant: choice.meant, ...who };
  const describe = ({ changes, facts }) =>
    changes.length + facts.length > 0 ? { title: sentence, remark: say("who.host-can-undo") } : null;
  return Boolean(body) && propose(`${UI}/name`, body, describe);
}

export async function renameSeat(seat, name, shownAs) {
  const asked = await askAboutChange({ seat }, name, shownAs);
  return asked && correct(asked);
}

// For a known guest of the lobby. Resolves to whoever is to have their place, if that is somebody else.
export async function renameGuest(player, name, shownAs) {
  const asked = await askAboutChange({ player }, name, shownAs);
  if (asked?.choice.meant === "other") return personOf(asked.choice, asked.typed);
  return asked && (await correct(asked)) && asked.choice.person;
}
