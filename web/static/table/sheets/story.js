// The story of this game, from which the table can go back to any point.

import { hint, linkItem } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { API, act, live, UI } from "../../lib/live-table.js";
import { remote } from "../../lib/requests.js";
import { say } from "../../lib/words.js";

const story = remote();
let loadedFor;

/** @param {SheetGiven} given */
export function storySheet({ state, role, close }) {
  if (loadedFor !== state) story.load(`${UI}/story`);
  loadedFor = state;
  const { hands = [], version } = story.value ?? {};
  const canRewind = role.mayAct && state.legal.includes("undo");
  const line = ({ text, by, undos, undone_by, redone_by }) => {
    const later = undone_by
      ? say("story.undone", { text: undone_by })
      : redone_by && say("story.redone", { text: redone_by });
    const rewind = async () => version === live.state.version && (await act("rewind", { undos })) && close();
    return h(
      "li",
      { key: undos },
      h("span", {}, undone_by ? h("s", {}, text) : text, h("small", {}, later ? `${by} · ${later}` : by)),
      canRewind && !undone_by && iconButton("undo", `${say("story.rewind")}: ${text}`, rewind),
    );
  };
  const hand = ({ hand: number, steps }, index) =>
    h(
      "details",
      { key: number, open: index === 0 },
      h("summary", {}, number ? say("page.hand", { number }) : say("page.draw")),
      h("ol", { class: "story" }, steps.map(line)),
    );
  return {
    title: say("menu.story"),
    contents: [
      hands.length ? [...hands].reverse().map(hand) : hint(say("story.empty")),
      linkItem(say("menu.record"), `${API}/record`, { download: `${state.game}.cuccu` }),
      hint(say("page.download-hint")),
    ],
  };
}
