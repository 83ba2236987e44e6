// What a table calls its players: the first name, and no more than it takes to tell two apart.

const made = new WeakMap();

const initial = (word) => `${[...word][0]}.`;

// Each is tried on the names that the one before has left alike.
const ATTEMPTS = [
  ([first]) => first,
  ([first, ...more]) => [first, ...(more.join(" ").match(/\(.+\)$/) ?? [])].join(" "), // a namesake's note
  ([first, second]) => (second ? `${first} ${initial(second)}` : first),
  ([first, ...more]) => (more.length ? `${first} ${initial(more[more.length - 1])}` : first),
  ([first, second]) => (second ? `${first} ${second}` : first),
  ([first], seat) => `${first} (${seat})`,
];

export function isUnnamed({ name, seat }) {
  return name === String(seat);
}

// One for each seat, and null for a seat with no name.
export function labelsOf(seats) {
  if (!made.has(seats)) {
    const isAlike = (label, labels) => labels.indexOf(label) !== labels.lastIndexOf(label);
    const refine = (labels, attempt) =>
      labels.map((label, index) =>
        label === "" || (label && isAlike(label, labels))
          ? attempt(seats[index].name.split(" "), index + 1)
          : label,
      );
    made.set(
      seats,
      ATTEMPTS.reduce(
        refine,
        seats.map((player) => (isUnnamed(player) ? null : "")),
      ),
    );
  }
  return made.get(seats);
}
