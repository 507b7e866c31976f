// Renders the host's nodes (game/prompts/nodes.py). A field at its default value is not sent.

import { classes, h } from "./dom.js";
import { PICTURES, sigil } from "./pictures.js";

/** @typedef {import("./dom.js").Wanted} Wanted */
/** @typedef {{ type: string } & Record<string, any>} PromptNode */
/**
 * @typedef {object} Controls
 * @property {(key: string, value?: boolean | number | string, label?: string) => void} work
 * @property {(key: string) => Record<string, any> | undefined} pending
 * @property {(text: string) => void} notify
 * @property {string} [caption] The words above a field, which name it to a screen reader.
 */

/** A press this soon after a control appeared was meant for whatever was there before. */
const SETTLING_MS = 300;
const HEADINGS = ["title", "heading"];
/** @type {WeakMap<EventTarget, number>} */
const appeared = new WeakMap();
/** @type {WeakMap<Element, boolean>} */
const scrolledUp = new WeakMap();

/**
 * @param {PromptNode | null | undefined} node
 * @param {Controls} controls
 * @returns {Wanted | undefined}
 */
export function render(node, controls) {
  return node ? RENDERERS[node.type]?.(node, controls) : undefined;
}

/**
 * @param {PromptNode[] | undefined} nodes
 * @param {Controls} controls
 */
export function renderAll(nodes = [], controls) {
  return nodes.map((node, index) => {
    const above = nodes[index - 1];
    return render(node, above?.style === "label" ? { ...controls, caption: above.text } : controls);
  });
}

/** @param {string | number[] | undefined} colour A role in the palette, or red, green and blue. */
export function cssColour(colour) {
  return Array.isArray(colour) ? `rgb(${colour.join(" ")})` : colour && `var(--${colour})`;
}

/**
 * The props of an element that does something when it is pressed.
 * @param {PromptNode} node
 * @param {Controls} controls
 * @param {() => void} act
 */
export function pressable(node, controls, act = () => controls.work(node.key, undefined, node.label)) {
  return {
    key: `${node.key} ${node.label}`,
    type: "button",
    "data-key": node.key,
    "aria-disabled": node.disabled ? "true" : undefined,
    "aria-description": node.disabled ?? node.hint,
    after: (/** @type {Element} */ element, /** @type {boolean} */ isNew) =>
      isNew && appeared.set(element, performance.now()),
    onclick: (/** @type {MouseEvent} */ event) => {
      if (performance.now() - (appeared.get(event.currentTarget ?? document) ?? 0) < SETTLING_MS) return;
      if (node.disabled) controls.notify(node.disabled);
      else act();
    },
  };
}

/** @param {number | undefined} pixels Of the window, which grow with the phone's text size. */
function rem(pixels) {
  return pixels === undefined ? undefined : `${pixels / 16}rem`;
}

/** @param {PromptNode | string} run */
function textRun(run) {
  if (typeof run === "string") return run;
  return h(
    "span",
    { class: classes({ bold: run.bold, italic: run.italic }), style: { color: cssColour(run.colour) } },
    run.text,
  );
}

/** @type {Record<string, (node: PromptNode, controls: Controls) => Wanted | undefined>} */
const RENDERERS = {
  Text(node) {
    const look = classes({
      [node.style ?? "body"]: true,
      [node.align ?? "left"]: true,
      bold: node.bold,
      italic: node.italic,
    });
    const props = { class: `text ${look}`, dir: "auto", style: { color: cssColour(node.colour) } };
    const runs = [node.text].flat().map(textRun);
    return node.text.length ? h(HEADINGS.includes(node.style) ? "h2" : "p", props, runs) : undefined;
  },

  Button(node, controls) {
    const busy = controls.pending(node.key);
    const { primary, compact, selected } = node;
    const look = classes({
      button: true,
      primary,
      compact,
      selected,
      busy,
      left: node.align === "left",
      illustrated: node.sigil,
    });
    const press = () => busy || controls.work(node.key, undefined, node.label);
    return h(
      "button",
      { ...pressable(node, controls, press), class: look, "aria-pressed": selected && "true" },
      node.scene &&
        h("img", { class: "scene", alt: "", src: `/art/scene-${encodeURIComponent(node.scene)}.webp` }),
      node.sigil && sigil(node.sigil),
      h("span", { class: "words", dir: "auto" }, node.label),
      [node.detail, ...(node.lines ?? [])].map((line) => line && h("small", { dir: "auto" }, line)),
    );
  },

  Toggle(node, controls) {
    const on = controls.pending(node.key)?.value ?? node.value;
    const flip = () => controls.work(node.key, !on, node.label);
    return h(
      "button",
      { ...pressable(node, controls, flip), class: "toggle", role: "switch", "aria-checked": String(on) },
      h("span", { class: "knob" }),
      h("span", {}, node.label, node.detail && h("small", {}, node.detail)),
    );
  },

  Stepper(node, controls) {
    const { low = 0, high = 99, step = 1 } = node;
    const value = controls.pending(node.key)?.value ?? node.value;
    const arrow = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ wanted) => {
      const next = Math.max(low, Math.min(high, wanted));
      const disabled = node.disabled ?? (next === value ? `${node.label} can go no ${name}.` : undefined);
      const props = pressable({ ...node, disabled }, controls, () => controls.work(node.key, next));
      return h(
        "button",
        { ...props, key: sign, class: "button", "aria-label": `${node.label}: ${name}` },
        sign,
      );
    };
    return h(
      "div",
      { class: "stepper", key: node.key, role: "group", "aria-label": node.label },
      h("span", {}, node.label),
      arrow("−", "lower", value - step),
      h("output", {}, String(node.shown ?? value)),
      arrow("+", "higher", value + step),
    );
  },

  TextField(node, controls) {
    const typed = controls.pending(node.key);
    return h(node.lines > 1 ? "textarea" : "input", {
      key: node.key,
      class: "field",
      "data-key": node.key,
      dir: "auto",
      rows: node.lines > 1 ? Math.min(node.lines, 6) : undefined,
      maxlength: node.limit,
      placeholder: node.placeholder,
      autocomplete: "off",
      autofocus: node.autofocus,
      enterkeyhint: node.on_submit && "send",
      "aria-label": controls.caption ?? node.placeholder ?? node.key,
      oninput: (/** @type {Event & { target: HTMLInputElement }} */ event) =>
        controls.work(node.key, event.target.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing || !node.on_submit) return;
        event.preventDefault();
        controls.work(node.key);
      },
      after(/** @type {HTMLInputElement} */ field, /** @type {boolean} */ isNew) {
        // The host's text is behind for as long as some typing is on its way there.
        const text = typeof typed?.value === "string" ? typed.value : node.value;
        if ((isNew || !typed) && field.value !== text) field.value = text;
      },
    });
  },

  Row(node, controls) {
    const look = classes({
      row: true,
      [node.align ?? "middle"]: true,
      [`to-${node.justify ?? "left"}`]: true,
      whole: node.wrap === false,
    });
    const children = renderAll(node.children, controls).filter(Boolean);
    return children.length ? h("div", { class: look, style: { gap: rem(node.gap) } }, children) : undefined;
  },

  Column: (node, controls) =>
    h("div", { class: "column", style: { gap: rem(node.gap) } }, renderAll(node.children, controls)),

  Grow(node, controls) {
    const style = { "--weight": node.weight, "--least": rem(node.minimum) };
    const look = classes({
      grow: true,
      scrolls: node.child.type === "Scroll",
      blank: node.child.type === "Space",
    });
    return h("div", { class: look, style }, render(node.child, controls));
  },

  // The page scrolls as one, so a height that was meant for a window is ignored.
  Sized: (node, controls) =>
    h("div", { class: "sized", style: { width: rem(node.width) } }, render(node.child, controls)),

  Scroll(node, controls) {
    const follow = (/** @type {HTMLElement} */ element, /** @type {boolean} */ isNew) => {
      const scroller = element.closest(".scroller");
      if (!scroller) return;
      if (isNew) {
        scrolledUp.delete(scroller);
        scroller.addEventListener("scroll", noteScroll);
      }
      if (node.stick && !scrolledUp.get(scroller))
        requestAnimationFrame(() => scroller.scrollTo(0, scroller.scrollHeight));
      else if (isNew) scroller.scrollTo(0, 0);
    };
    return h("div", { key: node.key, after: follow }, render(node.child, controls));
  },

  Panel(node, controls) {
    const colour = (/** @type {any} */ value) => (value === null ? "transparent" : cssColour(value));
    const padding = node.padding === undefined ? undefined : rem(Math.max(6, Math.min(node.padding, 12)));
    const style = { padding, background: colour(node.fill), "border-color": colour(node.border) };
    return h("div", { class: "panel", style }, render(node.child, controls));
  },

  Space: () => undefined,

  Rule: () => h("hr"),

  Picture(node, controls) {
    const drawn = PICTURES[node.subject]?.(...(node.state ?? [])) ?? node.label;
    const style = { "--width": rem(node.width), "--height": rem(node.height) };
    const props = { class: `picture ${node.subject}-picture`, style, "aria-label": node.label };
    if (!node.on_press) return h("span", { ...props, role: node.label && "img" }, drawn);
    // Without a label it only repeats a button beside it.
    return h(node.label ? "button" : "span", { ...pressable(node, controls), ...props }, drawn);
  },
};

/** @param {Event} event */
function noteScroll(event) {
  const scroller = /** @type {Element} */ (event.currentTarget);
  scrolledUp.set(scroller, scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - 24);
}
