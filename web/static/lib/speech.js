// A phone or the board calls the game, as the box does when it has a speaker.

import { watch } from "./live-table.js";
import { audioContext, redraw } from "./page.js";
import { wording } from "./words.js";

const sounds = new Map();
let waiting = [];
let words = null;
let playing = null;
let saying = null;
let unlocked = false;

export function talks() {
  return localStorage.talks === "yes";
}

export function setTalking(wanted) {
  localStorage.talks = wanted ? "yes" : "no";
  announce([], null);
  unlock();
  redraw();
}

// A phone lets a page sound and speak only once it has done so within a tap, and a phone call stops it again.
function unlock() {
  if (!talks()) return;
  audioContext().resume();
  if (!unlocked) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(" "));
  unlocked = true;
}

addEventListener("click", unlock);

function announce(calls, state) {
  words = state && wording(state);
  [waiting, saying] = [[...calls], null];
  playing?.stop();
  window.speechSynthesis?.cancel();
  sayNext();
}

async function playSound(call, next) {
  const context = audioContext();
  if (!sounds.has(call.sound)) {
    const answer = await fetch(`/ui/sounds/${call.sound}.wav`);
    sounds.set(call.sound, await context.decodeAudioData(await answer.arrayBuffer()));
  }
  if (saying !== call || context.state !== "running") return next();
  playing = new AudioBufferSourceNode(context, { buffer: sounds.get(call.sound) });
  playing.onended = next;
  playing.connect(context.destination);
  playing.start();
}

function sayNext() {
  const call = waiting.shift();
  const next = () => saying === call && sayNext();
  saying = call;
  if (call?.kind === "sound") playSound(call, next).catch(next);
  else if (call && window.speechSynthesis) {
    const sentence = new SpeechSynthesisUtterance(words.tell([call]).replaceAll(" →", ","));
    const { lang } = document.documentElement;
    speechSynthesis.speak(Object.assign(sentence, { lang, onend: next, onerror: next }));
  }
}

watch((before, state) => {
  if (!talks() || !before || before.version === state.version) return;
  if (state.calls.length) announce(state.calls, state);
  else waiting = waiting.filter((call) => call.kind !== "deals");
});
