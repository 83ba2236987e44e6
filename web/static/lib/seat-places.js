// Where each seat is drawn, and how large: along the edges of the felt, which leaves its middle for the news.

// In rem.
const FINGER = 2.75;
const WIDEST = 11;
const TALLEST = 6;
const LONG_NAME = 6.25;
// The most of the felt that a seat may take from the news: of its width at the side, and of its height.
const SIDE_SHARE = 0.21;
const SIDE_SHARE_FOR_A_LONG_NAME = 0.26;
const ROW_SHARE = 0.16;
// A seat's width over its height: the shape that suits a name, and the limits.
const BEST_SHAPE = 1.7;
const SQUAREST = 1.15;
const FLATTEST = 2.6;

// The seats' size, with `side` of them down each side and the others in the top and bottom rows.
function withSides(side, count, { width, height, rem }) {
  const across = Math.max(1, Math.ceil(count / 2) - side);
  const atTheSide = Math.max(
    width * SIDE_SHARE,
    Math.min(width * SIDE_SHARE_FOR_A_LONG_NAME, LONG_NAME * rem),
  );
  const mostWide = Math.min(width / across, side ? atTheSide : width, WIDEST * rem);
  const mostTall = Math.min(height * ROW_SHARE, mostWide / SQUAREST, TALLEST * rem);
  const tall = Math.min(height / (side + 2), Math.max(FINGER * rem, mostTall));
  const wide = Math.min(mostWide, tall * FLATTEST);
  const size = tall < FINGER * rem - 0.1 ? 0 : Math.min(wide, tall * BEST_SHAPE);
  // Among seats of one size, those that are spread most evenly round the table are best.
  const unevenness = Math.abs(Math.log(height / (side + 1) / (width / across)));
  return { side, wide, tall, merit: size * (1 - unevenness / 20) };
}

// The largest seats that go round a felt of this `width` and `height`, in pixels.
export function seatSize(count, felt) {
  const choices = Array.from({ length: Math.max(1, Math.floor(count / 2)) }, (_, side) =>
    withSides(side, count, felt),
  );
  return choices.reduce((best, choice) => (choice.merit > best.merit ? choice : best));
}

// [x, y] for each seat, from -1 to 1 with y downwards. The `nearest` seat is at the bottom.
export function seatPlaces(count, felt, { side, wide, tall }, { nearest, clockwise }) {
  const bottom = Math.ceil((count - 2 * side) / 2) - (count > 1 && count % 2 ? 1 : 0);
  // The middles of equal shares of `span`, which is the length to be filled over the length that a seat can travel.
  const spread = (length, span) =>
    Array.from({ length }, (_, index) => ((2 * index + 1) / length - 1) * span);
  const row = (length, y) => spread(length, felt.width / (felt.width - wide)).map((x) => [y * x, y]);
  const column = (x) => spread(side, (felt.height - 2 * tall) / (felt.height - tall)).map((y) => [x, -x * y]);
  const round = [...row(bottom, 1), ...column(1), ...row(count - 2 * side - bottom, -1), ...column(-1)];
  const first = Math.floor((bottom - 1) / 2);
  return round.map((_, index) => {
    const [x, y] = round[(first + index + 1 - nearest + count) % count];
    return [clockwise ? -x : x, y];
  });
}
