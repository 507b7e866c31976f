// Lays out one view (game/web/view.py): who you are, the story, the prompt, your hand and the tabs.

import { renderCarried } from "./carried.js";
import { h } from "./dom.js";
import { cssColour, pressable, render, renderAll } from "./nodes.js";
import { sigil } from "./pictures.js";
import { renderPieces } from "./pieces.js";

/** @typedef {import("./nodes.js").Controls} Controls */
/** @typedef {import("./nodes.js").PromptNode} PromptNode */
/** @typedef {import("./dom.js").Children} Children */
/** @typedef {Record<string, any>} View */

/** @type {Record<string, string>} */
const TAB_SIGILS = {
  Story: "flame",
  Sheet: "eye",
  Table: "compass",
  Rules: "key",
  Menu: "lattice",
  Leave: "moon",
};

/**
 * @param {View} view
 * @param {Controls} controls
 * @param {import("./hand.js").Hand} hand
 * @param {Children} messages Notices and the state of the link, which must show above any dialog.
 * @param {boolean} showTip
 */
export function page(view, controls, hand, messages, showTip) {
  const { turn, prompt, sheet, stage, dialog, tabs } = view;
  const rows = prompt.rows.map((/** @type {View} */ row) =>
    h(
      "div",
      { class: "choices" },
      row.who && h("b", { class: "who" }, row.who),
      renderAll(row.controls, controls),
    ),
  );
  const sheetPanel =
    sheet && h("section", { key: "sheet", class: "sheet", "aria-label": "Choices" }, render(sheet, controls));
  return [
    header(view),
    h(
      "main",
      { key: "main", class: "scroller", tabindex: 0 },
      view.calls.length > 0 &&
        h("div", { key: "calls", class: "standing calls" }, renderAll(view.calls, controls)),
      stage && [stageOf(stage, controls), sheetPanel],
      h(
        "section",
        { key: "prompt", class: "prompt", "aria-label": "What to do" },
        turn.seconds > 0 &&
          h("div", {
            key: `timer ${turn.opened}`,
            class: "timer",
            style: { "--seconds": `${turn.seconds}s` },
          }),
        h("p", { key: "sentence", class: "sentence", "aria-live": "polite", dir: "auto" }, prompt.sentence),
        showTip && h("p", { class: "tip" }, prompt.tip.line),
        h("div", { key: turn.opened, class: "column" }, rows),
        prompt.asides.length > 0 &&
          h("div", { key: "asides", class: "asides" }, renderAll(prompt.asides, controls)),
      ),
      !stage && sheetPanel,
      view.buttons.length > 0 &&
        h("div", { key: "standing", class: "standing" }, renderAll(view.buttons, controls)),
      stage && cardsOf(stage.cards),
    ),
    view.hand && renderPieces(view.hand, hand, Boolean(sheet)),
    tabs.length > 0 &&
      h(
        "nav",
        { key: "tabs", "aria-label": "More" },
        tabs.map((/** @type {PromptNode} */ each) => tab(each, controls)),
      ),
    view.hand && renderCarried(view.hand, hand),
    dialog ? modal(dialog, view, controls, messages) : messages,
  ];
}

/** @param {View} view */
function header({ me, turn, table }) {
  if (!me) return h("header", { key: "header", class: "unseen" }, h("h1", {}, table.title));
  const badge = [turn.yours && "Your move", me.role, me.total && `Worth ${me.total}`].filter(Boolean);
  return h(
    "header",
    { key: "header", class: turn.yours ? "yours" : undefined, "data-seat": me.seat },
    h("span", { class: "sigil", "data-sigil": me.sigil }),
    h(
      "div",
      { class: "names" },
      h("h1", { dir: "auto" }, me.name),
      h("p", { dir: "auto" }, me.part || table.title),
    ),
    h(
      "p",
      { class: "badges", role: "status" },
      badge.map((words) => h("span", {}, words)),
    ),
    me.tracks && h("p", { class: "tracks" }, me.tracks.map(track)),
  );
}

/** @param {{ label: string, current: number, maximum: number }} trait */
function track({ label, current, maximum }) {
  const pips = Array.from({ length: Math.min(maximum, 12) }, (_, index) =>
    h("i", { class: index < current ? "full" : undefined }),
  );
  return h(
    "span",
    { role: "img", "aria-label": `${label} ${current} of ${maximum}` },
    label,
    h("span", {}, pips),
  );
}

/**
 * @param {View} stage
 * @param {Controls} controls
 */
function stageOf({ beat, moment, progress, log }, controls) {
  return h(
    "section",
    { key: "stage", class: "stage", "aria-label": "The story now" },
    progress && h("p", { class: "progress" }, progress),
    h(
      "div",
      { class: "told", "aria-live": "polite" },
      moment ? momentOf(moment, controls) : beat && beatOf(beat),
      renderAll(log, controls),
    ),
  );
}

/** @param {View[]} cards */
function cardsOf(cards) {
  const card = (/** @type {View} */ { key, heading, text }) =>
    h("div", { key, class: "card" }, h("h2", { dir: "auto" }, heading), h("p", { dir: "auto" }, text));
  const props = {
    key: "cards",
    class: "cards",
    tabindex: 0,
    role: "group",
    "aria-label": "Cards on the table",
  };
  return cards.length > 0 && h("div", props, cards.map(card));
}

/** @param {View} beat */
function beatOf({ label, text, colour, tone, note, applause, typing, aloud }) {
  return h(
    "div",
    { key: label, class: "beat", "data-tone": tone, "aria-busy": typing && "true" },
    h(
      "p",
      { class: "kicker", dir: "auto", style: { color: cssColour(colour) } },
      label,
      applause && ` ★${applause}`,
    ),
    h("p", { class: aloud ? "line italic" : "line", dir: "auto" }, text),
    note && h("p", { class: "note", dir: "auto" }, note),
  );
}

/**
 * @param {View} moment
 * @param {Controls} controls
 */
function momentOf({ kicker, title, text, footer, tone }, controls) {
  const onclick = () => controls.work("moment:next");
  return h(
    "div",
    { key: `${kicker} ${title}`, class: "beat moment", "data-tone": tone, onclick },
    h("p", { class: "kicker", dir: "auto" }, kicker),
    h("h2", { dir: "auto" }, title),
    h("p", { dir: "auto" }, text),
    footer && h("p", { class: "note" }, footer),
  );
}

/**
 * @param {PromptNode} node
 * @param {Controls} controls
 */
function tab(node, controls) {
  return h("button", pressable(node, controls), sigil(TAB_SIGILS[node.label] ?? "star"), node.label);
}

/**
 * @param {PromptNode} dialog
 * @param {View} view
 * @param {Controls} controls
 * @param {Children} messages
 */
function modal(dialog, view, controls, messages) {
  const close = (/** @type {Event} */ event) => {
    event.preventDefault();
    controls.work("dialog:close");
  };
  return h(
    "dialog",
    {
      key: `dialog ${dialog.title}`,
      "aria-labelledby": "dialog-title",
      oncancel: close,
      after: (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal(),
    },
    h(
      "div",
      { class: view.turn.yours ? "title yours" : "title" },
      h("h2", { id: "dialog-title", dir: "auto" }, dialog.title),
      view.turn.yours && h("p", { class: "badges" }, h("span", {}, "Your move")),
      dialog.on_close &&
        h("button", { type: "button", class: "close", "aria-label": "Close this", onclick: close }, "×"),
    ),
    h(
      "div",
      { class: "scroller", tabindex: 0, role: "group", "aria-labelledby": "dialog-title" },
      render(dialog.body, controls),
      render(dialog.aside, controls),
    ),
    dialog.buttons?.length > 0 && h("div", { class: "foot" }, renderAll(dialog.buttons, controls)),
    messages,
  );
}
