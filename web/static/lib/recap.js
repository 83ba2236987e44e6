// A night's recap, which never has its money, and the link that takes a text to WhatsApp.

import { linkItem } from "./controls.js";
import { h } from "./dom.js";
import { remote } from "./requests.js";
import { say } from "./words.js";

const recap = remote();
let loadedFor = null;

export function loadRecap(night) {
  if (night !== loadedFor) recap.set({ value: null });
  loadedFor = night;
  recap.load(`/ui/club/share/night?number=${night}`);
}

// Null while it is on its way. It has no listings until a game has been won.
export function recapOf(night) {
  if (night !== loadedFor) loadRecap(night);
  return recap.value;
}

export function recapLists({ listings }) {
  const line = ({ rank, label, value }) =>
    h("li", {}, h("span", {}, rank && `${rank}. `, label), value && h("b", {}, value));
  return listings.map(({ heading, lines }) =>
    h("section", {}, h("h3", {}, heading), h("ul", {}, lines.map(line))),
  );
}

// With no number in the link, WhatsApp asks which chat the text is for.
export function whatsAppLink({ text }) {
  const href = `https://wa.me/?text=${encodeURIComponent(text.trim())}`;
  return linkItem(say("recap.whatsapp"), href, { class: "item onward", target: "_blank", rel: "noreferrer" });
}
