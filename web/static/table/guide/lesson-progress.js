// Where the learner is in the guided game. The box has already judged every way that each hand can
// go, so this only walks down a tree of scenes, one beat at a time.

import { page, store } from "../../lib/page.js";

const BEAT_MS = 1000;

export const { lesson } = page;
export const progress = store({
  number: 0, // of the hand, from 0; one past the last when the lesson is over
  scene: null,
  beats: [], // of this hand, so far
  waiting: false, // for the other players
  turnedOver: false,
});
let timer;

export function deal(number) {
  const hand = lesson.hands[number];
  if (hand) play(hand.scene, { number, beats: [], turnedOver: false });
  else progress.set({ number });
}

export function play(scene, changes = {}) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const before = changes.beats ?? progress.beats;
  const upTo = (count) => ({
    beats: [...before, ...scene.beats.slice(0, count)],
    waiting: count < scene.beats.length,
  });
  const later = (count) => {
    if (!progress.waiting) return;
    timer = setTimeout(() => {
      progress.set(upTo(count));
      later(count + 1);
    }, BEAT_MS);
  };
  clearTimeout(timer);
  progress.set({ ...changes, scene, ...upTo(calm ? scene.beats.length : 1) });
  later(2);
}

export function turnOver() {
  progress.set({ beats: [...progress.beats, progress.scene.ending.showdown], turnedOver: true });
}
