// Each seat's label, and the size of type in which it fits on the seat.

import { isUnnamed, shortened } from "./labels.js";
import { say } from "./words.js";

// These follow .seat and .holdings in seats.css.
const LINE_HEIGHT = 1.05;
const HOLDINGS_EM = 1.25;
const EDGES_REM = 0.4;
// A name's type shrinks to this size, or to this share of the seat's own, before the name is shortened.
const SMALLEST_REM = 11 / 16;
const SMALLEST_SHARE = 0.72;
const LARGEST_SHARE = 1.2;
// While it can, a name keeps clear of the rim.
const AIR = 1.1;
const MEASURED_PX = 12;

const widths = new Map();
let pen;

// In em, in this device's own typeface.
function widthOf(text) {
  if (!pen) {
    pen = document.createElement("canvas").getContext("2d");
    pen.font = `500 ${MEASURED_PX}px ${getComputedStyle(document.body).fontFamily}`;
  }
  if (!widths.has(text)) widths.set(text, pen.measureText(text).width / MEASURED_PX);
  return widths.get(text);
}

// How many lines of `room` em a label takes, if no word is broken.
function linesOf(label, room) {
  let lines = 0;
  let used = Infinity;
  for (const width of label.split(" ").map(widthOf)) {
    if (width > room) return Infinity;
    used += widthOf(" ") + width;
    if (used > room) [lines, used] = [lines + 1, width];
  }
  return lines;
}

// `wide` and `tall` are a seat's size, and `type` is its size of type, all in pixels.
export function seatNames(seats, { wide, tall, type, rem }) {
  const [width, height] = [wide - EDGES_REM * rem, tall - HOLDINGS_EM * type - (EDGES_REM * rem) / 2];
  const fitsAt = (size, label) => linesOf(label, width / size) * size * LINE_HEIGHT <= height;
  const smallest = Math.max(SMALLEST_REM * rem, SMALLEST_SHARE * type);
  return seats.map((player) => {
    const label = isUnnamed(player)
      ? say("word.seat", { number: player.seat })
      : shortened(player, seats, (form) => fitsAt(smallest, form));
    let size = type * LARGEST_SHARE;
    while (size > smallest && !fitsAt(size * AIR, label)) size *= 0.96;
    return { label, size: Math.max(size, smallest) };
  });
}
