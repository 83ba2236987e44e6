import { banners } from "../lib/banners.js";
import { connect, live, watch } from "../lib/live-table.js";
import { news } from "../lib/news.js";
import { mount } from "../lib/store.js";
import { mayAct, returning } from "./role.js";
import { loadEvening, view } from "./view.js";
import "../lib/speech.js";
import "./erased-regulars.js";
import "./pad.js";
import "./night-offer.js";
import "./seats.js";
import "./setup-form.js";
import "./sheet.js";
import "./top-bar.js";

connect(() => {
  if (location.hash === "#guide" && !view.sheet) view.set({ sheet: "guide" });
  history.replaceState(null, "", location.pathname);
  loadEvening();
});
watch(
  (before, state) =>
    before && before.phase !== state.phase && ["idle", "over"].includes(state.phase) && loadEvening(),
);

mount("link-status", () => banners(live));
mount("table-news", () => {
  const { state } = live;
  if (!state || view.settingUp) return null;
  const correct = () => view.set({ sheet: "correct", correcting: { hand: state.result.hand, seat: null } });
  const onCorrect = mayAct(state) && state.legal.includes("correct") && correct;
  return news(state, { onCorrect, offered: returning(state).map(({ seat }) => seat) });
});
