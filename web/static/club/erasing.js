// Erasing a name, once the host has seen what else goes with it.

import { askYesOrNo } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { look, request } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { say } from "../lib/words.js";
import { setAsideLink } from "./set-aside.js";

export async function erase({ player, name }) {
  const url = `/ui/club/people/${player}/erase`;
  const reach = await look(url);
  if (!reach) return;
  const warning = [
    h("p", {}, say("club.erase-check", { text: name })),
    reach.other_boxes && h("p", {}, say("club.erase-boxes")),
    reach.set_aside.length > 0 && h("p", {}, say("club.erase-set-aside")),
    reach.set_aside.map(setAsideLink),
  ];
  if (!(await askYesOrNo(say("club.erase"), warning, say("club.erase-do")))) return;
  if (!(await request(url, {}, true))) return;
  location.hash = "";
  toast(say("club.erased"), true);
}
