// The table's QR code, for the next phone.

import { h } from "./dom.js";
import { UI } from "./live-table.js";
import { remote } from "./requests.js";
import { say } from "./words.js";

// The host may renew the keys, or move the box to another network.
const FRESH_MS = 5000;

function drawing({ link, qr }) {
  const squares = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return [
    h(
      "svg",
      { viewBox: `0 0 ${qr.length} ${qr.length}`, role: "img", "aria-label": say("menu.invite-title") },
      h("path", { d: squares.join("") }),
    ),
    h("code", {}, link),
  ];
}

const invitation = remote();
let askedAt = 0;

function loadInvitation() {
  askedAt = Date.now();
  invitation.load(`${UI}/invitation`);
}

export function qrCode() {
  if (Date.now() - askedAt > FRESH_MS) loadInvitation();
  return h("table-code", {}, invitation.value && drawing(invitation.value));
}
