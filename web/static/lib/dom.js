// Describe elements with h(), and patch() brings the page into line. Elements are kept rather than
// rebuilt, so that a finger already on a button is not lost when another phone's move arrives.

const SVG_TAGS = new Set(["svg", "use", "path", "circle", "g", "text", "rect", "polyline"]);
const LIVE_PROPERTIES = new Set(["value", "defaultValue", "checked"]);
const drawn = new WeakMap();

// `props` are attributes and handlers, but for `key`, which tells one element from the next in its place,
// and `created`, which is called once with the element.
/** @type {(tag: string, props?: Record<string, any>, ...children: Child[]) => Described} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children };
}

export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function patch(parent, children) {
  let rest = place(parent, parent.firstChild, children);
  while (rest) {
    const unwanted = rest;
    rest = rest.nextSibling;
    unwanted.remove();
  }
}

// Brings `node` into line with `child`, or as many nodes as an array needs. Gives the node after them.
function place(parent, node, child) {
  if (Array.isArray(child)) {
    let next = node;
    for (const one of child) next = place(parent, next, one);
    return next;
  }
  const next = node?.nextSibling;
  const kept = child?.tag ? asElement(node, child) : asText(node, child);
  if (!node) parent.append(kept);
  else if (kept !== node) node.replaceWith(kept);
  return next;
}

// What is left out keeps its place as empty text, so that its neighbours keep theirs.
function asText(node, child) {
  const text = child === null || child === undefined || child === false ? "" : String(child);
  if (node?.nodeType !== Node.TEXT_NODE) return document.createTextNode(text);
  if (node.data !== text) node.data = text;
  return node;
}

function asElement(node, described) {
  const { tag, props, children } = described;
  const last = drawn.get(node);
  const fits = last?.tag === tag && last.props.key === props.key;
  const element = fits ? node : create(tag);
  const before = fits ? last.props : {};
  drawn.set(element, described);
  patch(element, children);
  for (const name in before) if (!(name in props)) update(element, name, undefined, before[name]);
  for (const name in props) update(element, name, props[name], before[name]);
  return element;
}

function create(tag) {
  if (SVG_TAGS.has(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

function update(element, name, value, before) {
  if (LIVE_PROPERTIES.has(name)) {
    if (element[name] !== value) element[name] = value ?? null;
  } else if (value === before || name === "key") {
    return;
  } else if (name.startsWith("on")) {
    if (!value !== !before) element[name] = value ? handle : null;
  } else if (name === "created") {
    if (!before) value?.(element);
  } else if (name === "style") {
    for (const property in value) {
      if (value[property] !== before?.[property]) element.style.setProperty(property, value[property]);
    }
  } else if (value === undefined || value === null || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}

// Calls the handler that was last drawn. Its answer is dropped, since a false one would cancel the tap.
function handle(event) {
  drawn.get(event.currentTarget).props[`on${event.type}`](event);
}
