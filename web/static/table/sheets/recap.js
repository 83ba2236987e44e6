// The recap of the table's night: in a sheet, under the account, and above the lobby once it has closed.

import { hint, item, linkItem } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { loadRecap, recapLists, recapOf, whatsAppLink } from "../../lib/recap.js";
import { say } from "../../lib/words.js";

/** @param {State} state */
const nightOf = (state) => state.night ?? state.closed_night;

function whole(recap) {
  return [
    h("div", {}, h("b", {}, recap.title), hint(recap.subtitle)),
    whatsAppLink(recap),
    recapLists(recap),
  ];
}

// `contents` gets a recap that has something to tell. It is loaded each time that a sheet opens, since
// another table may have finished a game.
function inASheet(night, contents, otherwise) {
  const recap = recapOf(night);
  return h(
    "div",
    { class: "stack recap", created: () => recap && loadRecap(night) },
    recap && (recap.listings.length ? contents(recap) : otherwise),
    linkItem(say("night.share"), `/club#share=night&number=${night}`),
  );
}

/** @param {SheetGiven} given */
export function recapSheet({ state }) {
  const night = nightOf(state);
  return night && { title: say("recap.title"), contents: inASheet(night, whole, hint(say("recap.nothing"))) };
}

/** @param {SheetGiven} given */
export function recapLinks({ state, open }) {
  const links = (recap) => [item(say("recap.title"), () => open("recap")), whatsAppLink(recap)];
  return nightOf(state) && inASheet(nightOf(state), links);
}

/** @param {State} state */
export function recapCard(state) {
  const recap = recapOf(state.closed_night);
  return recap?.listings.length > 0 && h("div", { class: "stack recap" }, whole(recap));
}
