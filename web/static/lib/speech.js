// A phone or the board calls the game, as the box does when it has a speaker.

import { watch } from "./live-table.js";
import { redraw } from "./store.js";
import { wording } from "./words.js";

let waiting = [];
let told = null;
let sound = null;
let saying = null;

export function talks() {
  return localStorage.talks === "yes";
}

export function setTalking(wanted) {
  localStorage.talks = wanted ? "yes" : "no";
  announce([], null);
  // A phone lets a page speak only once it has done so within a tap.
  if (wanted) globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(" "));
  redraw();
}

function announce(calls, state) {
  told = state && wording(state);
  [waiting, saying] = [[...calls], null];
  sound?.pause();
  globalThis.speechSynthesis?.cancel();
  sayNext();
}

function sayNext() {
  const call = waiting.shift();
  const next = () => saying === call && sayNext();
  saying = call;
  if (call?.kind === "sound") {
    sound = Object.assign(new Audio(`/ui/sounds/${call.sound}.wav`), { onended: next });
    sound.play().catch(next);
  } else if (call && globalThis.speechSynthesis) {
    const sentence = new SpeechSynthesisUtterance(told.tell([call]).replaceAll(" →", ","));
    const { lang } = document.documentElement;
    speechSynthesis.speak(Object.assign(sentence, { lang, onend: next, onerror: next }));
  }
}

watch((before, state) => {
  if (!talks() || !before || before.version === state.version) return;
  if (state.calls.length || state.undone) announce(state.calls, state);
  else waiting = waiting.filter((call) => call.kind !== "deals");
});
