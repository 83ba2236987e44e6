// The virtual box's buttons. They only say "down" and "up": taps and holds are the daemon's work.

import { face } from "../lib/cards.js";
import { toggle } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { live } from "../lib/live-table.js";
import { page } from "../lib/page.js";
import { pause, request } from "../lib/requests.js";
import { setTalking, talks } from "../lib/speech.js";
import { redraw } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { variantOf } from "../lib/variants.js";
import { say } from "../lib/words.js";

const CARD_BUTTONS = ["XI", "XII", "XIII", "XIIII", "XV"];
const KEYS = { sto: "S", passo: "P", undo: "U", XI: "1", XII: "2", XIII: "3", XIIII: "4", XV: "5" };
// Presses that a slow network has bunched up must not look like a bouncing contact.
const EDGE_GAP_MS = 55;
// A press that cannot get through in this time belongs to a moment that has passed.
const STALE_MS = 3000;

const down = new Set();
let edges = Promise.resolve();

function setButton(name, isDown) {
  if (page.demo || down.has(name) === isDown) return;
  if (isDown && !live.online) return toast(say("page.not-sent"));
  if (isDown) down.add(name);
  else down.delete(name);
  redraw();
  const at = Date.now();
  edges = edges.then(async () => {
    if (isDown && Date.now() - at > STALE_MS) return toast(say("page.not-sent"));
    await request(`/ui/box/buttons/${name}`, { down: isDown });
    await pause(EDGE_GAP_MS);
  });
}

function buttonFor(event) {
  if (event.key === " " || event.key === "Enter") return event.target.dataset?.button;
  return page.buttons.find((name) => KEYS[name] === event.key.toUpperCase());
}

addEventListener("keydown", (event) => {
  const name = buttonFor(event);
  if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  setButton(name, true);
});
addEventListener("keyup", (event) => {
  const name = buttonFor(event);
  if (name) setButton(name, false);
});
addEventListener("blur", () => {
  for (const name of down) setButton(name, false);
});

function button(name, kind, label, pressed) {
  const release = () => setButton(name, false);
  return h(
    "button",
    {
      type: "button",
      class: classes(kind, (down.has(name) || pressed.includes(name)) && "down"),
      "data-button": name,
      "aria-keyshortcuts": KEYS[name],
      onpointerdown: (event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setButton(name, true);
      },
      onpointerup: release,
      onpointercancel: release,
      oncontextmenu: (event) => event.preventDefault(),
    },
    label,
    h("kbd", {}, KEYS[name]),
  );
}

// `pressed` are the buttons that the box knows to be down, on any page.
export function buttons(state, pressed) {
  const variant = variantOf(state);
  const main = (name) => button(name, `dome ${name}`, say(`play.${name}`), pressed);
  // The variant fills the card buttons from its lowest special card up.
  const cards = variant.blockers
    .map((token, slot) => [CARD_BUTTONS[slot], token])
    .filter(([name]) => page.buttons.includes(name));
  return [
    h("div", { class: "domes" }, main("sto"), main("undo"), main("passo")),
    h(
      "div",
      { class: "card-grid" },
      cards.map(([name, token]) => button(name, "card", face(token, variant), pressed)),
    ),
    toggle(say("menu.talk"), talks(), setTalking),
  ];
}
