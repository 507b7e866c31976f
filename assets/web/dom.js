// Describes elements as plain objects, and changes the document only where they differ, so that focus,
// scrolling and a half-typed word survive every update. Text only ever becomes text nodes.

/** @typedef {Record<string, any>} Props */
/** @typedef {{ tag: string, props: Props, children: Child[] }} Wanted */
/** @typedef {Wanted | string} Child */
/** @typedef {Child | false | null | undefined | 0 | unknown[]} Children */

const SVG_TAGS = ["svg", "path"];
/** @type {WeakMap<Node, Wanted>} */
const built = new WeakMap();

/**
 * Props are attributes, except: `key` tells siblings apart, `on…` is a handler, `style` is an object, and
 * `after(element, isNew)` is called once the element is in the document.
 * @param {string} tag
 * @param {Props} props
 * @param {Children[]} children
 * @returns {Wanted}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flatten(children) };
}

/** @param {Record<string, unknown>} flags Each class, and whether it applies. */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * @param {Element} parent
 * @param {Children[]} children
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const pairs = flatten(children).map((wanted) => {
    const index = spare.findIndex((node) => fits(node, wanted));
    return { wanted, old: index < 0 ? undefined : spare.splice(index, 1)[0] };
  });
  for (const node of spare) node.remove();
  pairs.forEach(({ wanted, old }, index) => {
    const node = old ?? create(wanted);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (typeof wanted !== "string") update(/** @type {HTMLElement} */ (node), wanted);
    else if (node.nodeValue !== wanted) node.nodeValue = wanted;
  });
}

/**
 * @param {any[]} children
 * @returns {Child[]}
 */
function flatten(children) {
  return children.flat(Number.POSITIVE_INFINITY).filter(Boolean);
}

/**
 * @param {Node} node
 * @param {Child} wanted
 */
function fits(node, wanted) {
  if (typeof wanted === "string") return node.nodeType === Node.TEXT_NODE;
  const old = built.get(node);
  return old?.tag === wanted.tag && old.props.key === wanted.props.key;
}

/** @param {Child} wanted */
function create(wanted) {
  if (typeof wanted === "string") return document.createTextNode(wanted);
  if (SVG_TAGS.includes(wanted.tag))
    return document.createElementNS("http://www.w3.org/2000/svg", wanted.tag);
  return document.createElement(wanted.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Wanted} wanted
 */
function update(element, wanted) {
  const old = built.get(element);
  if (old === wanted) return;
  built.set(element, wanted);
  const before = old?.props ?? {};
  for (const name of Object.keys({ ...before, ...wanted.props })) {
    const value = wanted.props[name];
    if (name === "key" || name === "after" || value === before[name]) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value ?? null });
    else if (name === "style") restyle(element, before.style ?? {}, value ?? {});
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  patch(element, wanted.children);
  wanted.props.after?.(element, !old);
}

/**
 * @param {HTMLElement} element
 * @param {Props} before
 * @param {Props} after
 */
function restyle(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    if (before[name] !== after[name]) element.style.setProperty(name, after[name] ?? "");
  }
}
