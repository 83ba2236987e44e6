// What days, nights and seasons are called.

import { page } from "../lib/page.js";
import { say } from "../lib/words.js";

export function dayName(date) {
  const { lang } = document.documentElement;
  return new Date(`${date}T12:00`).toLocaleDateString(lang === "en" ? "en-GB" : lang, { dateStyle: "long" });
}

export function nightName({ number, date, table }) {
  const day = date ? dayName(date) : say("club.night", { number });
  return page.tables > 1 ? `${day} · ${say("page.table", { number: table })}` : day;
}

export function seasonName({ number, name }) {
  return name || say("season.numbered", { number });
}
