import { nightSheet, peopleSheet, storySheet } from "./evening-sheets.js";
import { guideSheet } from "./guide-sheet.js";
import { correctSheet, countersSheet } from "./mending-sheets.js";
import { inviteSheet, menuSheet, roleSheet } from "./menu-sheets.js";
import { ringSheet } from "./ring-sheet.js";
import { agreeSheet, feeSheet } from "./share-sheets.js";

// Each gives a title and its contents, or nothing once the game has left it behind.
export const SHEETS = {
  agree: agreeSheet,
  correct: correctSheet,
  counters: countersSheet,
  fee: feeSheet,
  guide: guideSheet,
  invite: inviteSheet,
  night: nightSheet,
  people: peopleSheet,
  story: storySheet,
  menu: menuSheet,
  ring: ringSheet,
  role: roleSheet,
};
