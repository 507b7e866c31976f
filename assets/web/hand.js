// What the player holds, and what each gesture with it sends to the table. pieces.js draws it.

import { flingCarried, placeCarried } from "./carried.js";
import { Finger } from "./finger.js";

/** @typedef {{ pile: string, kind: string, label: string, count: number }} Pile */
/** @typedef {{ id: number, face: number, sides: number, label: string, kind: string, look: string, kept: boolean, cup: boolean }} Die */
/** @typedef {{ name: string, label: string, refused: boolean, die: number, edge: boolean }} Target */
/** @typedef {{ down: boolean, tipped: boolean, shake_key: string, tap_key: string }} Cup */
/**
 * @typedef {object} HandView As game/web/hand.py sends it.
 * @property {Pile[]} piles
 * @property {Die[]} dice
 * @property {number[]} throwable The dice that a flick would throw.
 * @property {boolean} throwing
 * @property {string} tap_verb What tapping a die does, if anything.
 * @property {string} caption
 * @property {Cup | null} cup
 * @property {number} seat
 * @property {Target[]} targets
 */
/**
 * @typedef {object} Drag With neither a pile nor a cup, it is the dice that are dragged.
 * @property {Finger} finger
 * @property {Pile} [pile]
 * @property {Cup} [cup]
 * @property {boolean} addsOne Whether it takes another chip if it ends as a tap.
 * @property {number} timer
 */
/**
 * @typedef {object} HandLink
 * @property {() => HandView | null} view
 * @property {(action: Record<string, any>) => void} act
 * @property {(message: Record<string, any>) => void} tell
 * @property {() => void} redraw
 */

const HOLD_MS = 350;
const SHAKE_MS = 33;
const RENEW_MS = 800;
/** In the screen's shorter sides a second. */
const FLICK_SPEED = 1.1;
const TOP_EDGE = 0.22;

export class Hand {
  /** @type {{ pile: string, count: number } | null} */
  held = null;
  /** @type {Drag | null} */
  drag = null;
  /** The target under the finger: its name, "" for the table, or null. @type {string | null} */
  aim = null;
  #shakenAt = 0;

  /** @param {HandLink} link */
  constructor(link) {
    this.link = link;
    const on = (/** @type {string} */ type, /** @type {(drag: Drag, event: any) => void} */ handle) =>
      addEventListener(type, (/** @type {any} */ event) => {
        if (this.drag && event.pointerId === this.drag.finger.id) handle(this.drag, event);
      });
    on("pointermove", (drag, event) => this.#move(drag, event));
    on("pointerup", (drag, event) => this.#release(drag, event));
    on("pointercancel", () => this.cancel());
    document.addEventListener("visibilitychange", () => this.cancel());
  }

  /** The dice that a finger would pick up. */
  get looseDice() {
    const { dice = [], throwable = [] } = this.link.view() ?? {};
    return dice.filter((die) => (throwable.length ? throwable.includes(die.id) : !die.kept && !die.cup));
  }

  /**
   * @param {PointerEvent} event
   * @param {{ pile?: Pile, cup?: Cup }} what
   */
  grab(event, { pile, cup } = {}) {
    if (this.drag) return;
    const addsOne = Boolean(pile) && this.held?.pile === pile?.pile;
    const timer = pile
      ? setTimeout(() => this.#takeAll(pile), HOLD_MS)
      : setInterval(() => this.#shake(), RENEW_MS);
    this.drag = { finger: new Finger(event), pile, cup, addsOne, timer };
    if (pile && !addsOne) this.#hold(pile.pile, 1);
  }

  /** @param {Pile} pile */
  takeOne(pile) {
    const count = this.held?.pile === pile.pile ? this.held.count + 1 : 1;
    if (count > pile.count) this.cancel();
    else this.#hold(pile.pile, count);
  }

  /**
   * @param {string} target
   * @param {import("./finger.js").Motion} motion
   */
  drop(target, motion = { x: 0.5, vx: 0, vy: -1 }) {
    if (this.held) this.link.act({ type: "drop", ...this.held, target, ...motion });
    if (!target) flingCarried({ ...motion, vy: Math.min(motion.vy, -2) });
    this.#end();
  }

  /** Puts down whatever is held. */
  cancel() {
    if (this.drag && !this.drag.pile) this.link.tell({ type: "shake", x: 0.5, y: 0.5 });
    if (this.held) this.link.tell({ type: "pick-up", pile: "", count: 0 });
    if (this.drag || this.held) this.#end();
  }

  /**
   * @param {Drag} drag
   * @param {PointerEvent} event
   */
  #move({ finger, pile, timer }, event) {
    const { moved, turns } = finger;
    finger.follow(event);
    if (!finger.moved) return;
    const aim = pile ? aimAt(finger.at) : null;
    if (!moved || aim !== this.aim) {
      if (pile) clearTimeout(timer);
      this.aim = aim;
      this.link.redraw();
    }
    placeCarried(finger.at);
    if (pile) return;
    if (finger.turns > turns) navigator.vibrate?.(8);
    if (finger.at.time - this.#shakenAt >= SHAKE_MS) this.#shake();
  }

  /**
   * @param {Drag} drag
   * @param {PointerEvent} event
   */
  #release({ finger, pile, cup, addsOne, timer }, event) {
    if (!finger.moved) {
      clearTimeout(timer);
      this.drag = null;
      if (pile && addsOne) this.takeOne(pile);
      return;
    }
    finger.follow(event);
    const { motion, at, start } = finger;
    const flicked = Math.hypot(motion.vx, motion.vy) >= FLICK_SPEED;
    if (pile) {
      const slidOff = (flicked && motion.vy < -Math.abs(motion.vx)) || at.y < innerHeight * TOP_EDGE;
      const aim = aimAt(at) ?? (slidOff ? "" : null);
      if (aim === null) this.cancel();
      else this.drop(aim, motion);
    } else if (cup) {
      // A cup that is down may have been looked under, and a slip of the finger must not shake it again.
      if (!cup.down || finger.turns > 1) this.link.act({ type: "work", key: cup.shake_key });
      navigator.vibrate?.(30);
      this.#end();
    } else if (flicked || at.y < start.y - innerHeight * TOP_EDGE) {
      this.link.act({ type: "flick", ...motion });
      if (this.link.view()?.throwable.length) flingCarried(motion);
      this.#end();
    } else {
      this.cancel();
    }
  }

  /** @param {Pile} pile */
  #takeAll(pile) {
    if (this.drag) this.drag.addsOne = false;
    navigator.vibrate?.(12);
    this.#hold(pile.pile, pile.count);
  }

  /**
   * @param {string} pile
   * @param {number} count
   */
  #hold(pile, count) {
    this.held = { pile, count };
    this.link.tell({ type: "pick-up", pile, count });
    this.link.redraw();
  }

  /** Shows the table where the dice are held. */
  #shake() {
    if (!this.drag?.finger.moved || this.drag.cup) return;
    this.#shakenAt = performance.now();
    this.link.tell({ type: "shake", ...this.drag.finger.shares, dice: this.looseDice.map((die) => die.id) });
  }

  #end() {
    clearTimeout(this.drag?.timer);
    this.drag = this.held = this.aim = null;
    this.link.redraw();
  }
}

/** @param {{ x: number, y: number }} at */
function aimAt({ x, y }) {
  return document.elementFromPoint(x, y)?.closest("[data-target]")?.getAttribute("data-target") ?? null;
}
