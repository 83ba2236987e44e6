// Sheets that say what a tap will do, and ask.

import { action } from "../../lib/controls.js";
import { backOr } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { act, move } from "../../lib/live-table.js";
import { say, wording } from "../../lib/words.js";

function question(title, text, label, onYes, close) {
  const yes = async () => (await onYes()) && close();
  return {
    title,
    contents: [h("p", {}, text), backOr(close, action(label, yes, "main"))],
  };
}

export function confirmSheet({ data, close }) {
  return question(data.title, data.text, data.label, data.onYes, close);
}

/** @param {SheetGiven} given */
export function misdealSheet({ state, stale, close }) {
  if (stale) return null;
  const { say } = wording(state);
  const line = ({ seat, count }) =>
    say(count > 0 ? "misdeal.gets" : "misdeal.gives", { seat, count: Math.abs(count) });
  const text = state.refunds.map(line).join(" ");
  return question(say("play.misdeal"), text, say("misdeal.deal"), () => move("redeal"), close);
}

/** @param {SheetGiven} given */
export function restSheet({ state, stale, close }) {
  if (stale || !state.rest) return null;
  const { say } = wording(state);
  const { losers, lowest } = state.rest;
  const outcome = losers.length
    ? say("play.would-pay", { seats: losers, count: losers.length })
    : say("play.rest");
  return question(
    say("play.rest"),
    say("play.rest-check", { card: lowest }),
    outcome,
    () => move("rest"),
    close,
  );
}

export function lastGameSheet({ stale, close }) {
  if (stale) return null;
  return question(
    say("play.last-game"),
    say("play.last-game-check"),
    say("play.drop-game"),
    () => act("last-game"),
    close,
  );
}
