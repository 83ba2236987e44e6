// Takes a name off an open page once the host has erased it.

import { get, reloadRemotes, repeat } from "./requests.js";

const CHECK_MS = 2000;

// The box is asked only while `showsNames()`. `reload` loads afresh whatever holds a name.
export function followErasures({
  showsNames = /** @returns {boolean} */ () => true,
  reload = reloadRemotes,
} = {}) {
  let known = null;
  repeat(CHECK_MS, async () => {
    if (known !== null && !showsNames()) return;
    const answer = await get("/ui/club/nameless");
    if (!answer?.ok) return;
    if (known !== null && known !== answer.data.count) await reload();
    known = answer.data.count;
  });
}
