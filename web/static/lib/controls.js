// The plain controls that forms and sheets are made of.

import { classes, h } from "./dom.js";

export const row = (...children) => h("div", { class: "row" }, children);
export const hint = (text) => h("p", { class: "hint" }, text);

export function action(label, onclick, kind = "", props = {}) {
  return h("button", { type: "button", class: classes("action", kind), onclick, ...props }, label);
}

export function item(label, onclick, props = {}) {
  return h("button", { type: "button", class: "item", onclick, ...props }, label);
}

export function linkItem(label, href, props = {}) {
  return h("a", { class: "item", href, ...props }, label);
}

export function toggle(label, checked, set, more) {
  const input = { type: "checkbox", role: "switch", checked, onchange: (event) => set(event.target.checked) };
  return h("label", { class: "item" }, h("span", {}, label, more && h("small", {}, more)), h("input", input));
}

export function field(label, props) {
  return h("label", { class: "field" }, label, h("input", { autocomplete: "off", ...props }));
}

// `options` are [value, label], and `set` gets the value as it was given.
export function select(label, options, value, set) {
  const onchange = (event) => set(options[event.target.selectedIndex][0]);
  return h(
    "label",
    { class: "field" },
    label,
    h(
      "select",
      { value: String(value), onchange },
      options.map(([option, text]) => h("option", { value: String(option) }, text)),
    ),
  );
}

export function slider(label, min, max, value, set) {
  const oninput = (event) => set(Number(event.target.value));
  return h("input", { type: "range", min, max, value: String(value), "aria-label": label, oninput });
}

export function filePicker(label, take, props = {}) {
  const onchange = (event) => {
    const files = [...event.target.files];
    event.target.value = "";
    if (files.length) take(...files);
  };
  return h("label", { class: "item file" }, label, h("input", { type: "file", onchange, ...props }));
}

// `submit` gets the fields by name, and the form is emptied if it answers with anything true.
export function form(submit, ...children) {
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await submit(Object.fromEntries(new FormData(event.target)))) event.target.reset();
  };
  return h("form", { class: "stack", onsubmit }, children);
}

export function submitButton(label, kind = "") {
  return row(h("button", { type: "submit", class: classes("action", kind) }, label));
}

export function section(title, ...children) {
  return h("section", { class: "stack" }, h("h2", {}, title), children);
}

export function fold(title, ...children) {
  return h("details", {}, h("summary", {}, title), h("div", { class: "stack" }, children));
}

// The first cell of each row is its heading. With `sorting`, a tap on a column's heading calls its `by`.
export function table(headings, rows, sorting = null) {
  const heading = (text, column) =>
    h(
      "th",
      { scope: "col", "aria-sort": sorting?.column === column && sorting.order },
      sorting ? h("button", { type: "button", onclick: () => sorting.by(column) }, text) : text,
    );
  const line = ([first, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", "aria-label": headings.join(", ") },
    h("table", {}, h("thead", {}, h("tr", {}, headings.map(heading))), h("tbody", {}, rows.map(line))),
  );
}

// For a screen reader.
export function unseenText(text) {
  return h("span", { class: "unseen" }, text);
}
