// Where each seat is drawn: along the edges of the table, which leaves its middle for the news.

// The most seats in the top or the bottom row, and the share of all seats that goes on each side.
const UPRIGHT = { across: 4, side: 0.3 };
const WIDE = { across: 6, side: 0.2 };

export function seatsOnEachSide(count, wide = false) {
  return Math.min(Math.round(count * (wide ? WIDE : UPRIGHT).side), Math.floor((count - 2) / 2));
}

// [x, y] for each seat, from -1 to 1 with y downwards. The `nearest` seat is at the bottom.
export function seatPlaces(count, { nearest = 1, clockwise = false, wide = false } = {}) {
  const side = Math.max(0, seatsOnEachSide(count, wide));
  const bottom = Math.ceil((count - 2 * side) / 2) - (count > 1 && count % 2 ? 1 : 0);
  const tightest = 2 / ((wide ? WIDE : UPRIGHT).across - 1);
  const row = (length, y) =>
    Array.from({ length }, (_, index) => [
      y * (index - (length - 1) / 2) * Math.max(tightest, 1.7 / length),
      y,
    ]);
  const column = (x) =>
    Array.from({ length: side }, (_, index) => [x, x * (1 - (2 * (index + 1)) / (side + 1))]);
  const round = [...row(bottom, 1), ...column(1), ...row(count - 2 * side - bottom, -1), ...column(-1)];
  const first = Math.floor((bottom - 1) / 2);
  return round.map((_, index) => {
    const [x, y] = round[(first + index + 1 - nearest + count) % count];
    return [clockwise ? -x : x, y];
  });
}
