// The score sheet of a game for two sides: one side taps the cards that it took, or types its points.

import { face } from "../../lib/cards-and-counters.js";
import { action, field, hint, row } from "../../lib/controls.js";
import { classes, h } from "../../lib/dom.js";
import { move } from "../../lib/live-table.js";
import { wording } from "../../lib/words.js";

const sum = (cards, field, copies) =>
  cards.reduce((total, [token, card]) => total + (card[field] ?? 0) * copies(token, card), 0);

const inHalves = (halves) => `${halves === 1 ? "" : Math.floor(halves / 2)}${halves % 2 ? "½" : ""}`;

function readNumber(typed) {
  const text = typed.trim().replace("½", ".5").replace(",", ".");
  return text === "" ? Number.NaN : Number(text);
}

// `data` has the `side` that counts, the copies `taken` of each card, and any typed `points` and `recount`.
/** @param {SheetGiven} given */
export function scoreSheet({ state, variant, data, edit, stale, close }) {
  if (stale || !state.legal.includes("points")) return null;
  const { say } = wording(state);
  const { side = 0, taken = {}, points = "", recount = "" } = data;
  const cards = Object.entries(variant.cards);
  const inPack = (field) => sum(cards, field, (_, card) => card.copies ?? 0);
  const tapped = (field) => sum(cards, field, (token) => taken[token] ?? 0);

  const halves = points ? 2 * readNumber(points) : tapped("half_points");
  const level = 2 * halves === inPack("half_points");
  const recounted = points ? readNumber(recount) : tapped("recount");
  const within = (number, field) => Number.isInteger(number) && number >= 0 && number <= inPack(field);
  const complete = within(halves, "half_points") && (!level || within(recounted, "recount"));
  const status = () => {
    if (!within(halves, "half_points"))
      return say("score.bad-points", { high: inHalves(inPack("half_points")) });
    if (!level) return null;
    if (!points) return say("score.tap-recount");
    return complete || !recount.trim()
      ? say("score.type-recount")
      : say("score.bad-recount", { high: inPack("recount") });
  };
  // The move gives the numbers of the first side.
  const ofFirst = (number, field) => (side === 0 ? number : inPack(field) - number);
  const text = `points ${ofFirst(halves, "half_points") / 2}${level ? ` ${ofFirst(recounted, "recount")}` : ""}`;

  const sideChip = (seats, index) =>
    h(
      "button",
      {
        type: "button",
        class: classes("chip", index === side && "done"),
        "aria-pressed": String(index === side),
        onclick: () => edit({ side: index }),
      },
      say("score.side", { seats }),
    );
  const cardButton = (token) => {
    const count = taken[token] ?? 0;
    const onclick = () =>
      edit({ points: "", taken: { ...taken, [token]: (count + 1) % (variant.cards[token].copies + 1) } });
    // Two taps are two copies, and nothing is sent until the count is saved.
    const props = { "data-card": token, "data-repeats": true, "aria-pressed": String(count > 0), onclick };
    return h(
      "button",
      { type: "button", class: "card", ...props },
      face(token, variant),
      count > 0 && h("b", { class: "taken" }, `×${count}`),
    );
  };
  // A card that counts only in a recount is asked for only then.
  const counts = (token) =>
    variant.cards[token]?.half_points || (variant.cards[token]?.recount && (level || taken[token]));
  const typed = (name, value) =>
    field(say(`score.${name}`), {
      value,
      inputmode: "decimal",
      oninput: (event) => edit({ [name]: event.target.value }),
    });
  return {
    title: say("score.title"),
    contents: [
      h("div", { class: "variants" }, state.sides.map(sideChip)),
      hint(say("score.hint")),
      h("div", { class: "card-grid" }, state.cards.filter(counts).map(cardButton)),
      row(typed("points", points), points && level && typed("recount", recount)),
      h("p", { class: "prompt", role: "status" }, status()),
      row(
        action(
          complete
            ? say(level ? "score.save-recount" : "score.save", {
                points: inHalves(halves),
                number: recounted,
              })
            : say("score.title"),
          async () => (await move(text)) && close(),
          "main",
          { disabled: !complete || (!points && !halves && !Object.keys(taken).length) },
        ),
      ),
    ],
  };
}
