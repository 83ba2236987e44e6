// Becoming the host: this phone asks, and shows the code that must be entered on the box's buttons.

import { action, hint, row } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { mount, store } from "../lib/page.js";
import { get, repeat, request } from "../lib/requests.js";
import { toastLine } from "../lib/toast.js";
import { say } from "../lib/words.js";

const own = store({ value: null, online: true });

async function refresh() {
  const answer = await get("/ui/host/ask");
  if (answer?.data.host) return location.reload();
  own.set({ value: answer?.ok ? answer.data : null, online: Boolean(answer?.ok) });
}

async function ask() {
  if (await request("/ui/host/ask")) refresh();
}

function chords({ code, entered }) {
  const chord = (button, index) =>
    h(
      "li",
      { class: classes(index < entered && "entered"), "aria-current": index === entered && "step" },
      say(`ask.with-${button}`),
      index < entered && " ✓",
    );
  return [h("p", {}, say("ask.how")), h("ol", { class: "host-code" }, code.map(chord))];
}

mount("link-status", toastLine);
mount("#answer", () => {
  // A code that cannot be confirmed may have passed to another phone.
  if (!own.online) return h("p", { class: "urgent" }, say("ask.lost"));
  if (!own.value) return null;
  const { asking, code, label } = own.value;
  if (!asking) return [h("p", {}, say("ask.what")), row(action(say("ask.ask"), ask, "main"))];
  return [
    code ? chords(own.value) : h("p", {}, say("ask.no-buttons")),
    hint(say("ask.by-a-host", { text: label })),
  ];
});

repeat(500, refresh);
