// The table's QR code, for the next phone.

import { h } from "./dom.js";
import { live, UI } from "./live-table.js";
import { store } from "./page.js";
import { get } from "./requests.js";
import { say } from "./words.js";

// The host may renew the keys, or move the box to another network.
const FRESH_MS = 3000;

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

const invitation = store({ value: null });
let checking = false;

// A code that the box no longer vouches for is withdrawn. While the box is silent, it stays.
async function check() {
  const answer = await get(`${UI}/invitation`);
  const value = answer?.ok ? answer.data : null;
  if (answer && value?.link !== invitation.value?.link) invitation.set({ value });
}

export function qrCode() {
  if (!checking) {
    checking = true;
    check();
    setInterval(() => document.querySelector("table-code") && check(), FRESH_MS);
  }
  return h("table-code", {}, !live.shutOut && invitation.value && drawing(invitation.value));
}
