// A night, a season or the tournament as a text, a picture and a page.

import { action, hint, linkItem, row, section, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { whatsAppLink } from "../lib/recap.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { pictureOf } from "./picture.js";

const pictures = new WeakMap();

// Plain http has no clipboard but this one. If it fails, the text is at least selected.
function copy() {
  /** @type {HTMLTextAreaElement} */
  const text = document.querySelector("#shared-text");
  text.focus();
  text.setSelectionRange(0, text.value.length);
  const copied = document.execCommand("copy");
  toast(say(copied ? "share.copied" : "share.selected"), copied);
}

export function sharingPage(summary, kind, query, withMoney, setMoney) {
  if (!pictures.has(summary)) pictures.set(summary, pictureOf(summary));
  const picture = pictures.get(summary);
  const text = { id: "shared-text", readonly: true, rows: 12, value: summary.text };
  return [
    section(
      say("share.text"),
      summary.has_money && toggle(say("share.money"), withMoney, setMoney, say("share.money-hint")),
      h("textarea", { ...text, "aria-label": say("share.text") }),
      whatsAppLink(summary),
      row(action(say("share.copy"), copy)),
    ),
    section(
      say("share.picture"),
      h("img", { class: "shared", src: picture, alt: summary.title }),
      linkItem(say("share.save-picture"), picture, { download: `cuccu-${kind}.png` }),
      hint(say("share.picture-hint")),
    ),
    section(
      say("share.page"),
      linkItem(say("share.save-page"), `/ui/club/share/${kind}/page?${query}`),
      hint(say("share.page-hint")),
    ),
  ];
}
