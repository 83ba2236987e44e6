// What a table calls its players: the whole name if it fits, and otherwise what still tells them apart.

// A word this short is a particle, as in "De Amicis", or a title, as in "Zio Peppe". It is never a name alone.
const SHORT_WORD = 3;

const known = new Map();

export function isUnnamed({ name, seat }) {
  return name === String(seat);
}

// "Francesco De Amicis (Teramo)" has three parts.
function partsOf(name) {
  const [first, ...words] = name.match(/\(.+\)$|\S+/g) ?? [name];
  const parts = [first];
  words.forEach((word, index) => {
    const joins = index > 0 && words[index - 1].length <= SHORT_WORD && !word.startsWith("(");
    parts.push(joins ? `${parts.pop()} ${word}` : word);
  });
  return parts;
}

// "De Amicis" gives "De A.", and a namesake's note stays whole.
function initial(part) {
  if (part.startsWith("(")) return part;
  return part.replace(/\S+$/, (word) => (word.length > SHORT_WORD ? `${[...word][0]}.` : word));
}

// The ways to write a name, the best first.
function formsOf(name) {
  if (!known.has(name)) known.set(name, [...new Set(allForms(name))]);
  return known.get(name);
}

function allForms(name) {
  const [first, ...rest] = partsOf(name);
  const beginnings = rest.map((part, index) => [first, ...rest.slice(0, index), initial(part)].join(" "));
  const lastFirst = [...rest].reverse();
  return [
    name,
    ...beginnings.reverse(),
    ...lastFirst.map((part) => `${first} ${part}`),
    ...lastFirst.map((part) => `${first} ${initial(part)}`),
    ...(first.length > SHORT_WORD ? [first] : []),
    ...lastFirst.map((part) => `${initial(first)} ${part}`),
  ];
}

// The last resort: as much of its beginning as fits, and the seat's number if another begins alike.
function cut({ name, seat }, others, fits) {
  const letters = [...name];
  for (let length = letters.length; ; length--) {
    const kept = letters.slice(0, length).join("").trimEnd();
    const number = others.some((other) => other.startsWith(kept)) ? ` (${seat})` : "";
    const label = `${kept}${kept === name ? "" : "…"}${number}`;
    if (length <= 1 || fits(label)) return label;
  }
}

// The best label for `player` that `fits`, and that could stand for nobody else in `seats`.
export function shortened(player, seats, fits) {
  const others = seats.filter((other) => other !== player).map(({ name }) => name);
  if (fits(player.name) && !others.includes(player.name)) return player.name;
  const theirs = new Set(others.flatMap(formsOf));
  return formsOf(player.name).find((form) => !theirs.has(form) && fits(form)) ?? cut(player, others, fits);
}
