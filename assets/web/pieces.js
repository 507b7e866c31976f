// Draws the player's own chips, dice and cup, and where held chips may go. Each gesture can also be made by
// taps alone, which is how a screen reader makes it.

import { classes, h } from "./dom.js";
import { chipStack, cupImage, dieImage } from "./pictures.js";

/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {import("./hand.js").HandView} HandView */

const SLIDE = 30;

/**
 * @param {HandView} view
 * @param {Hand} hand
 * @param {boolean} cramped Whether a sheet needs the room more than chips alone do.
 */
export function renderPieces(view, hand, cramped) {
  const { dice, cup } = view;
  if ((cramped || !view.piles.length) && !dice.length && !cup) return undefined;
  const piles = view.piles.map((pile) => pileButton(pile, hand));
  return [
    hand.held && targets(view, hand),
    h(
      "section",
      {
        key: "hand",
        class: classes({ hand: true, throwing: view.throwable.length }),
        "aria-label": "Your hand",
        oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      },
      piles.length > 0 && h("div", { class: "piles" }, piles),
      cup && cupButton(cup, view.seat, hand),
      dice.length > 0 && tray(view, hand),
    ),
  ];
}

/**
 * Lies over the prompt while chips are held.
 * @param {HandView} view
 * @param {Hand} hand
 */
function targets(view, hand) {
  const lit = view.targets.filter((target) => !target.die);
  const top = lit.find((target) => target.edge);
  const others = lit.map(
    (each) =>
      each !== top && h("button", { ...dropTarget(each.name, hand), class: "target lit" }, each.label),
  );
  const look = classes({ "target table": true, lit: top });
  return h(
    "section",
    { class: "targets", key: "targets", "aria-label": "Where the chips may go" },
    h("button", { ...dropTarget("", hand), class: look }, top?.label ?? "Onto the table"),
    h("div", { class: "others" }, others),
    !hand.drag?.finger.moved &&
      h("button", { type: "button", class: "button compact", onclick: () => hand.cancel() }, "Put them down"),
  );
}

/**
 * The props of a button that takes the held chips.
 * @param {string} name
 * @param {Hand} hand
 */
function dropTarget(name, hand) {
  const aimed = hand.aim === name;
  return {
    key: name,
    type: "button",
    "data-target": name,
    "data-aimed": aimed,
    onclick: () => hand.drop(name),
  };
}

/**
 * @param {import("./hand.js").Pile} pile
 * @param {Hand} hand
 */
function pileButton(pile, hand) {
  const held = hand.held?.pile === pile.pile ? Math.min(hand.held.count, pile.count) : 0;
  const count = h("b", {}, held ? `${held} of ${pile.count}` : String(pile.count));
  return h(
    "button",
    {
      key: pile.pile,
      type: "button",
      class: classes({ pile: true, held }),
      "data-pile": pile.kind,
      "aria-description": "Press to pick up a chip, and again for more",
      onpointerdown: (/** @type {PointerEvent} */ event) => pile.count && hand.grab(event, { pile }),
      onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && hand.takeOne(pile),
    },
    chipStack(pile.kind, hand.drag?.finger.moved ? pile.count - held : pile.count),
    h("span", { class: "name" }, `${pile.label} `, count),
  );
}

/**
 * @param {import("./hand.js").Cup} cup
 * @param {number} seat
 * @param {Hand} hand
 */
function cupButton(cup, seat, hand) {
  return h(
    "button",
    {
      type: "button",
      class: classes({ cup: true, tipped: cup.tipped, lifted: hand.drag?.finger.moved && hand.drag.cup }),
      "aria-label": `Your cup: ${cup.tap_key}`,
      onpointerdown: (/** @type {PointerEvent} */ event) => hand.grab(event, { cup }),
      onclick: () => hand.link.act({ type: "work", key: cup.tap_key }),
    },
    cupImage(cup.down, seat),
  );
}

/**
 * @param {HandView} view
 * @param {Hand} hand
 */
function tray(view, hand) {
  const { throwable, throwing, caption } = view;
  const dice = view.dice.map((each) => dieInTray(each, view, hand));
  const coach = throwing ? "Look at the table…" : throwable.length ? "Shake them, then flick up" : caption;
  const grab = (/** @type {PointerEvent} */ event) =>
    hand.looseDice.length && !throwing && !hand.held ? hand.grab(event) : undefined;
  return h(
    "div",
    { class: "tray", onpointerdown: grab, style: { "--dice": dice.length } },
    h("div", { class: "dice" }, dice),
    coach && h("p", { class: "coach" }, coach),
  );
}

/**
 * It is a button if held chips can be dropped on it, or if a tap means something.
 * @param {import("./hand.js").Die} die
 * @param {HandView} view
 * @param {Hand} hand
 */
function dieInTray(die, view, hand) {
  const target = hand.held && view.targets.find((each) => each.die === die.id);
  const lifted = !die.kept && (view.throwing || (hand.drag?.finger.moved && !hand.drag.pile));
  const name = `${die.kind === "d6" ? "Die" : die.kind} showing ${die.label}`;
  const props = {
    key: die.id,
    class: classes({ place: true, kept: die.kept, lit: target && !target.refused, lifted }),
    style: { "--tilt": `${((die.id * 37) % 17) - 8}deg` },
  };
  if (target) {
    const label = `${name}: ${target.label}`;
    return h("button", { ...dropTarget(target.name, hand), ...props, "aria-label": label }, dieImage(die));
  }
  if (!view.tap_verb || die.cup)
    return h("span", { ...props, role: "img", "aria-label": name }, dieImage(die));
  const tap = () => hand.link.act({ type: "tap", die: die.id });
  // A die that has been set aside cannot be thrown, so sliding it forward means the same as a tap.
  const slide = (/** @type {PointerEvent} */ event) =>
    die.kept && !hand.drag && event.offsetY < -SLIDE && tap();
  const state = {
    "aria-label": `${view.tap_verb} the ${name.toLowerCase()}`,
    "aria-pressed": String(die.kept),
  };
  return h("button", { ...props, ...state, type: "button", onclick: tap, onpointerup: slide }, dieImage(die));
}
