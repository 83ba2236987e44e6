// What days, nights and seasons are called.

import { say } from "../lib/words.js";

export function dayName(date) {
  const { lang } = document.documentElement;
  return new Date(`${date}T12:00`).toLocaleDateString(lang === "en" ? "en-GB" : lang, { dateStyle: "long" });
}

// The box says what tells a night from the others of its date.
export function nightName({ number, date, table = 0, names_table = false, twin = 1 }) {
  const day = date ? dayName(date) : say("club.night", { number });
  const where = names_table ? ` · ${say(table ? "page.table" : "club.tournament", { number: table })}` : "";
  return `${day}${where}${twin > 1 ? ` (${twin})` : ""}`;
}

export function seasonName({ number, name }) {
  return name || say("season.numbered", { number });
}

// Sweden writes its dates as ISO does.
export const today = () => new Date().toLocaleDateString("sv-SE");
