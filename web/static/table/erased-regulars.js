// An erased name leaves the regulars and the open sheet, and the seat that it was picked for.

import { followErasures } from "../lib/erased-names.js";
import { live } from "../lib/live-table.js";
import { reloadRemotes } from "../lib/requests.js";
import { draft, edit } from "./setup-draft.js";
import { evening, view } from "./view.js";

const regulars = () => evening.value?.regulars ?? [];

async function reload() {
  const before = regulars();
  await reloadRemotes();
  const isGone = (name) => before.includes(name) && !regulars().includes(name);
  if (draft.names?.some(isGone)) edit({ names: draft.names.map((name) => (isGone(name) ? "" : name)) });
}

followErasures({ showsNames: () => view.sheet || ["idle", "over"].includes(live.state?.phase), reload });
