// The way to "Find your table", while a tournament is running.

import { linkItem } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { page } from "../lib/page.js";
import { remote } from "../lib/requests.js";
import { say } from "../lib/words.js";

const loaded = remote();

export const tournamentStage = () => loaded.value?.stage ?? page.stage;
export const loadStage = () => loaded.load("/ui/hall/stage");

export function finderLink(more = "") {
  const label = h("span", {}, say("menu.finder"), more && h("small", {}, more));
  return (
    tournamentStage() === "running" && linkItem(label, `/hall?table=${page.table}`, { class: "item onward" })
  );
}
