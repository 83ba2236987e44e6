// What a change to the past would do to each person's money and wins.

import { h } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { ledger, signed } from "./accounts.js";

function counted(what, number) {
  return number !== 0 && `${number > 0 ? "+" : "−"}${say(`change.${what}`, { count: Math.abs(number) })}`;
}

export function changeList(changes) {
  const line = ({ name, cause, unit, games, wins, amount }) => [
    [
      cause ? say(`cause.${cause}`) : name || say("change.nameless"),
      h("small", {}, [counted("games", games), counted("wins", wins)].filter(Boolean).join(", ")),
    ],
    amount !== 0 && signed(amount, unit),
  ];
  return changes.length ? ledger(changes.map(line)) : h("p", {}, say("change.none"));
}
