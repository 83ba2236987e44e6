// Keeps asking to be the host's phone, until someone holds the chord on the box.

import { post, repeat } from "../lib/requests.js";
import { say } from "../lib/words.js";

let contested = false;

repeat(1000, async () => {
  const answer = (await post("/ui/host/ask", {}))?.data.answer;
  if (answer === "granted") return location.reload();
  contested ||= answer === "contested";
  const line = document.getElementById("answer");
  const text = say(answer ? `ask.${contested ? "contested" : "waiting"}` : "ask.lost");
  if (line.textContent !== text) line.textContent = text;
});
