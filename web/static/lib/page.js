// The page: what the server wrote into it, and how it is drawn.
//
// A component is a function from its arguments to elements. Whatever changes lives in a store, which
// the module that owns it declares. A change to any store redraws the page.

import { h, patch } from "./dom.js";

// Who is looking at which table, the variants, and the words.
/** @type {Page} */
export const page = JSON.parse(document.getElementById("page").textContent);

const mounted = [];
let due = false;

// `fields` are all that the store may hold, with their first values: `set` throws on any other.
/** @type {<T>(fields: T) => Store<T>} */
export function store(fields) {
  const set = (changes) => {
    Object.assign(data, changes);
    redraw();
  };
  const data = Object.seal({ ...fields, set });
  return data;
}

// However many changes a tap or a new state makes, the page is drawn once, before the browser next paints.
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const draw of mounted) draw();
  });
}

// Keeps an element of the template filled with `component()`. Returns a redraw of that element alone.
export function mount(selector, component, afterDrawing) {
  const element = document.querySelector(selector);
  const draw = () => {
    try {
      patch(element, component());
      afterDrawing?.(element);
    } catch (error) {
      // Buttons left from an earlier state would say one thing and do another, so they go.
      patch(element, brokenNotice());
      setTimeout(() => {
        throw error;
      });
    }
  };
  mounted.push(draw);
  draw();
  return draw;
}

function brokenNotice() {
  const reload = h("a", { class: "item", href: location.pathname }, page.words["page.reload"]);
  return h("div", { key: "broken", class: "broken", role: "alert" }, page.words["page.broken"], reload);
}

let audio = null;

// The page's one AudioContext. iOS lets it sound only once a tap has resumed it, after each page load.
export function audioContext() {
  audio ??= new AudioContext();
  return audio;
}
