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
  // What is left out keeps its place as empty text, so that its neighbours keep theirs.
  const wanted = [children].flat(Infinity).map((child) => (child?.tag ? child : asText(child)));
  wanted.forEach((child, index) => {
    let node = parent.childNodes[index];
    if (!node || !fits(node, child)) {
      const fresh = create(child);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    if (child.tag) update(node, child);
    else if (node.data !== child) node.data = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function asText(child) {
  return child === null || child === undefined || child === false ? "" : String(child);
}

function fits(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && drawn.get(node)?.key === child.props.key;
}

function create(child) {
  if (!child.tag) return document.createTextNode(child);
  if (SVG_TAGS.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

function update(node, { props, children }) {
  const before = drawn.get(node) ?? {};
  drawn.set(node, props);
  patch(node, children);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) {
      // A handler that happened to return false would cancel the tap.
      node[name] = value ? (event) => void value(event) : null;
    } else if (LIVE_PROPERTIES.has(name)) {
      if (node[name] !== value) node[name] = value ?? null;
    } else if (name === "created") {
      if (!before.created) value?.(node);
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value ?? {})) {
        if (setting !== before.style?.[property]) node.style.setProperty(property, setting);
      }
    } else if (name !== "key" && value !== before[name]) {
      if (value === undefined || value === null || value === false) node.removeAttribute(name);
      else node.setAttribute(name, value === true ? "" : value);
    }
  }
}
