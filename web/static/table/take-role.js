// Taking a seat or the score. A role that another phone has is taken only on purpose, and that phone is told.

import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { live, UI, watch } from "../lib/live-table.js";
import { store } from "../lib/page.js";
import { post, request } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say, wording } from "../lib/words.js";
import { roleOf } from "./role.js";
import { closeSheet, openSheet } from "./sheet.js";

const takenOver = store({ message: null });

async function take(path, body, question) {
  const answer = await post(`${UI}/${path}`, body);
  if (answer?.data.error === "role-taken") {
    const onYes = () => request(`${UI}/${path}`, { ...body, take_over: true });
    openSheet("confirm", {
      title: say("role.take-over-title"),
      text: question(),
      label: say("role.take-over"),
      onYes,
    });
  } else if (answer?.ok) closeSheet();
  else toast(answer?.data.message ?? say("page.no-answer"));
}

export function takeSeat(seat) {
  const question = () => wording(live.state).say("role.take-seat-check", { seat });
  return take("seat", { seat, game: live.state.game }, question);
}

export function keepScore(scorer) {
  return take("scorer", { scorer }, () => say("role.take-score-check"));
}

watch((before, state) => {
  if (!before) return;
  const [was, now] = [roleOf(before), roleOf(state)];
  const lostSeat = was.seat && !now.seat && before.game === state.game && state.table.phones[was.seat - 1];
  const lostScore = was.scorer && !now.scorer && state.table.scorer;
  if (lostSeat || lostScore) {
    takenOver.set({ message: wording(state).say(lostSeat ? "role.lost-seat" : "role.lost-score", was) });
  } else if ((now.seat && !was.seat) || (now.scorer && !was.scorer)) takenOver.set({ message: null });
});

export function takeOverNotice() {
  const dismiss = () => takenOver.set({ message: null });
  return (
    takenOver.message &&
    h(
      "div",
      { class: "question", role: "alert" },
      h("p", {}, takenOver.message),
      action(say("page.close"), dismiss),
    )
  );
}
