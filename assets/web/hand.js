// The player's own chips and dice, and the gestures that send them to the table. Each gesture can also be
// made by taps alone, which is how a screen reader makes it.

import { h } from "./dom.js";
import { chipStack, cupImage, dieImage } from "./pictures.js";

/** @typedef {{ pile: string, kind: string, label: string, count: number }} Pile */
/** @typedef {{ id: number, face: number, sides: number, label: string, kind: string, look: string, kept: boolean, cup: boolean }} Die */
/** @typedef {{ name: string, label: string, refused: boolean, die: number, edge: boolean }} Target */
/** @typedef {{ down: boolean, tipped: boolean, shake_key: string, tap_key: string }} Cup */
/**
 * @typedef {object} HandView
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
/** @typedef {{ x: number, y: number, time: number }} Sample */
/** @typedef {{ finger: number, path: Sample[], start: Sample, moved: boolean, pile?: Pile, cup?: Cup, wasHeld: boolean, turns: number, timer: number }} Drag */
/**
 * @typedef {object} HandLink
 * @property {(action: Record<string, any>) => void} act
 * @property {(message: Record<string, any>) => void} tell
 * @property {() => void} redraw
 */

const SLOP = 8;
const SLIDE = 30;
const HOLD_MS = 350;
const VELOCITY_MS = 90;
const SHAKE_MS = 33;
const RENEW_MS = 800;
/** In the screen's shorter sides a second. */
const FLICK_SPEED = 1.1;
const TOP_EDGE = 0.22;

export class Hand {
  /** @type {HandView} */
  #view = {
    piles: [],
    dice: [],
    throwable: [],
    throwing: false,
    tap_verb: "",
    caption: "",
    cup: null,
    seat: 0,
    targets: [],
  };
  /** @type {{ pile: string, count: number } | null} */
  #held = null;
  /** @type {Drag | null} */
  #drag = null;
  /** The target under the finger: its name, "" for the table, or null. @type {string | null} */
  #aim = null;
  #shownAt = 0;
  #link;

  /** @param {HandLink} link */
  constructor(link) {
    this.#link = link;
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => event.pointerId === this.#drag?.finger && this.cancel());
    document.addEventListener("visibilitychange", () => this.cancel());
  }

  /** Puts down whatever is held. */
  cancel() {
    if (this.#drag && !this.#drag.pile) this.#link.tell({ type: "shake", x: 0.5, y: 0.5 });
    if (this.#held) this.#link.tell({ type: "pick-up", pile: "", count: 0 });
    if (this.#drag || this.#held) this.#end();
  }

  /**
   * @param {HandView} view
   * @param {boolean} cramped Whether a sheet needs the room more than chips alone do.
   */
  render(view, cramped) {
    this.#view = view;
    const { piles, dice, cup } = view;
    const mayThrow = view.throwable.length > 0;
    if ((cramped || !piles.length) && !dice.length && !cup) return undefined;
    const props = { class: mayThrow ? "hand throwing" : "hand", "aria-label": "Your hand", key: "hand" };
    return h(
      "section",
      { ...props, oncontextmenu: (/** @type {Event} */ event) => event.preventDefault() },
      piles.length > 0 &&
        h(
          "div",
          { class: "piles" },
          piles.map((pile) => this.#pile(pile)),
        ),
      cup && this.#cup(cup),
      dice.length > 0 && this.#dice(),
    );
  }

  /** What lies over the prompt while chips are held: the places where they may go. */
  renderTargets() {
    if (!this.#held) return undefined;
    const lit = this.#view.targets.filter((target) => !target.die);
    const top = lit.find((target) => target.edge);
    const target = (/** @type {string} */ name, /** @type {string} */ label, /** @type {string} */ look) =>
      h(
        "button",
        {
          key: name,
          type: "button",
          class: `target ${look}`,
          "data-target": name,
          "data-aimed": this.#aim === name,
          onclick: () => this.#drop(name),
        },
        label,
      );
    return h(
      "section",
      { class: "targets", key: "targets", "aria-label": "Where the chips may go" },
      target("", top?.label ?? "Onto the table", top ? "table lit" : "table"),
      h(
        "div",
        { class: "others" },
        lit.map((each) => each !== top && target(each.name, each.label, "lit")),
      ),
      !this.#drag?.moved &&
        h(
          "button",
          { type: "button", class: "button compact", onclick: () => this.cancel() },
          "Put them down",
        ),
    );
  }

  /** What follows the finger. */
  renderCarried() {
    const drag = this.#drag;
    if (!drag?.moved) return undefined;
    const count = this.#held?.count ?? 0;
    const dice = h("div", { class: "fistful" }, this.#loose().slice(0, 9).map(dieImage));
    return h(
      "div",
      { class: "carried", key: "carried", "aria-hidden": "true", after: () => this.#place() },
      drag.pile
        ? [chipStack(drag.pile.kind, count), count > 1 && h("b", {}, String(count))]
        : drag.cup
          ? cupImage(false, this.#view.seat)
          : dice,
    );
  }

  /** @param {Pile} pile */
  #pile(pile) {
    const held = this.#held?.pile === pile.pile ? Math.min(this.#held.count, pile.count) : 0;
    const lying = this.#drag?.moved ? pile.count - held : pile.count;
    return h(
      "button",
      {
        key: pile.pile,
        type: "button",
        class: held ? "pile held" : "pile",
        "data-pile": pile.kind,
        "aria-description": "Press to pick up a chip, and again for more",
        onpointerdown: (/** @type {PointerEvent} */ event) => pile.count && this.#grab(event, pile),
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && this.#takeMore(pile),
      },
      chipStack(pile.kind, lying),
      h(
        "span",
        { class: "name" },
        `${pile.label} `,
        h("b", {}, held ? `${held} of ${pile.count}` : String(pile.count)),
      ),
    );
  }

  /** @param {Cup} cup */
  #cup(cup) {
    const lifted = this.#drag?.moved && this.#drag.cup;
    return h(
      "button",
      {
        type: "button",
        class: ["cup", cup.tipped && "tipped", lifted && "lifted"].filter(Boolean).join(" "),
        "aria-label": `Your cup: ${cup.tap_key}`,
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#grab(event, undefined, cup),
        onclick: () => this.#link.act({ type: "work", key: cup.tap_key }),
      },
      cupImage(cup.down, this.#view.seat),
    );
  }

  #dice() {
    const { dice, throwable, throwing, tap_verb: verb, caption, targets } = this.#view;
    const mayThrow = throwable.length > 0;
    const lifted = throwing || (this.#drag?.moved && !this.#drag.pile);
    const shown = dice.map((die) => {
      const target = this.#held ? targets.find((each) => each.die === die.id) : undefined;
      const lit = target && !target.refused;
      const look = ["place", die.kept && "kept", lit && "lit", lifted && !die.kept && "lifted"]
        .filter(Boolean)
        .join(" ");
      const name = `${die.kind === "d6" ? "Die" : die.kind} showing ${die.label}`;
      const props = { key: die.id, class: look, style: { "--tilt": `${((die.id * 37) % 17) - 8}deg` } };
      if (!target && verb && !die.cup) {
        const tap = () => this.#link.act({ type: "tap", die: die.id });
        // A die that has been set aside cannot be thrown, so sliding it forward means the same as a tap.
        const slide = (/** @type {PointerEvent} */ event) =>
          die.kept && !this.#drag && event.offsetY < -SLIDE && tap();
        const state = { "aria-label": `${verb} the ${name.toLowerCase()}`, "aria-pressed": String(die.kept) };
        return h(
          "button",
          { ...props, ...state, type: "button", onclick: tap, onpointerup: slide },
          dieImage(die),
        );
      }
      if (!target) return h("span", { ...props, role: "img", "aria-label": name }, dieImage(die));
      const aim = {
        "data-target": target.name,
        "data-aimed": this.#aim === target.name,
        onclick: () => this.#drop(target.name),
      };
      return h(
        "button",
        { ...props, ...aim, type: "button", "aria-label": `${name}: ${target.label}` },
        dieImage(die),
      );
    });
    const grab = (/** @type {PointerEvent} */ event) =>
      this.#loose().length > 0 && !throwing && !this.#held && this.#grab(event);
    return h(
      "div",
      { class: "tray", onpointerdown: grab, style: { "--dice": dice.length } },
      h("div", { class: "dice" }, shown),
      caption && !mayThrow && !throwing && h("p", { class: "coach" }, caption),
      (mayThrow || throwing) &&
        h("p", { class: "coach" }, throwing ? "Look at the table…" : "Shake them, then flick up"),
    );
  }

  #loose() {
    const { dice, throwable } = this.#view;
    return dice.filter((die) => (throwable.length ? throwable.includes(die.id) : !die.kept && !die.cup));
  }

  /**
   * @param {PointerEvent} event
   * @param {Pile} [pile]
   * @param {Cup} [cup] With neither, it is the dice.
   */
  #grab(event, pile, cup) {
    if (this.#drag) return;
    const start = sample(event);
    const wasHeld = Boolean(pile) && this.#held?.pile === pile?.pile;
    const timer = pile
      ? setTimeout(() => this.#takeAll(pile), HOLD_MS)
      : setInterval(() => this.#drag?.moved && this.#shake(), RENEW_MS);
    this.#drag = {
      finger: event.pointerId,
      path: [start],
      start,
      moved: false,
      pile,
      cup,
      wasHeld,
      turns: 0,
      timer,
    };
    if (pile && !wasHeld) this.#hold(pile.pile, 1);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (event.pointerId !== drag?.finger) return;
    const now = sample(event);
    const [before, last] = [drag.path.at(-2), drag.path.at(-1)];
    drag.path = [
      ...drag.path.filter(
        (each, index) => now.time - each.time < VELOCITY_MS || index === drag.path.length - 1,
      ),
      now,
    ];
    if (!drag.moved && Math.hypot(now.x - drag.start.x, now.y - drag.start.y) < SLOP) return;
    const aim = drag.pile ? aimAt(now) : null;
    if (!drag.moved || aim !== this.#aim) {
      if (drag.pile) clearTimeout(drag.timer);
      drag.moved = true;
      this.#aim = aim;
      this.#link.redraw();
    }
    this.#place();
    if (drag.pile) return;
    const turned =
      before && last && (now.x - last.x) * (last.x - before.x) + (now.y - last.y) * (last.y - before.y) < 0;
    if (turned) {
      drag.turns++;
      navigator.vibrate?.(8);
    }
    if (now.time - this.#shownAt >= SHAKE_MS) this.#shake();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (event.pointerId !== drag?.finger) return;
    clearTimeout(drag.timer);
    this.#drag = null;
    if (!drag.moved) {
      if (drag.pile && drag.wasHeld) this.#takeMore(drag.pile);
      return;
    }
    const end = sample(event);
    const motion = motionOf([...drag.path, end]);
    const flicked = Math.hypot(motion.vx, motion.vy) >= FLICK_SPEED;
    if (drag.pile) {
      const slidOff = (flicked && motion.vy < -Math.abs(motion.vx)) || end.y < innerHeight * TOP_EDGE;
      const aim = aimAt(end) ?? (slidOff ? "" : null);
      if (aim === null) this.cancel();
      else this.#drop(aim, motion);
    } else if (drag.cup) {
      // A cup that is down may have been looked under, and a slip of the finger must not shake it again.
      if (!drag.cup.down || drag.turns > 1) this.#link.act({ type: "work", key: drag.cup.shake_key });
      navigator.vibrate?.(30);
      this.#end();
    } else if (flicked || end.y < drag.start.y - innerHeight * TOP_EDGE) {
      this.#link.act({ type: "flick", ...motion });
      if (this.#view.throwable.length) fling(motion);
      this.#end();
    } else {
      this.#link.tell({ type: "shake", x: 0.5, y: 0.5 });
      this.#end();
    }
  }

  /**
   * @param {string} target
   * @param {Motion} motion
   */
  #drop(target, motion = { x: 0.5, vx: 0, vy: -1 }) {
    if (this.#held) this.#link.act({ type: "drop", ...this.#held, target, ...motion });
    if (!target) fling({ ...motion, vy: Math.min(motion.vy, -2) });
    this.#end();
  }

  /** @param {Pile} pile */
  #takeMore(pile) {
    const count = this.#held?.pile === pile.pile ? this.#held.count + 1 : 1;
    if (count > pile.count) this.cancel();
    else this.#hold(pile.pile, count);
  }

  /** @param {Pile} pile */
  #takeAll(pile) {
    if (this.#drag) this.#drag.wasHeld = false;
    navigator.vibrate?.(12);
    this.#hold(pile.pile, pile.count);
  }

  /**
   * @param {string} pile
   * @param {number} count
   */
  #hold(pile, count) {
    this.#held = { pile, count };
    this.#link.tell({ type: "pick-up", pile, count });
    this.#link.redraw();
  }

  #shake() {
    if (this.#drag?.cup) return;
    const { x = 0, y = 0 } = this.#drag?.path.at(-1) ?? {};
    this.#shownAt = performance.now();
    const dice = this.#loose().map((die) => die.id);
    this.#link.tell({ type: "shake", x: share(x / innerWidth), y: share(y / innerHeight), dice });
  }

  #place() {
    const { x = 0, y = 0 } = this.#drag?.path.at(-1) ?? {};
    const carried = /** @type {HTMLElement | null} */ (document.querySelector("#page .carried"));
    carried?.style.setProperty("translate", `${x}px ${y}px`);
    carried?.style.setProperty("--rattle", `${Math.round(Math.sin(x / 9 + y / 7) * 24)}deg`);
  }

  #end() {
    clearTimeout(this.#drag?.timer);
    this.#drag = this.#held = this.#aim = null;
    this.#link.redraw();
  }
}

/** @typedef {{ x: number, vx: number, vy: number }} Motion */

/** @param {PointerEvent} event */
function sample(event) {
  return { x: event.clientX, y: event.clientY, time: event.timeStamp };
}

/** @param {number} value */
function share(value) {
  return Math.max(0, Math.min(1, value));
}

/**
 * @param {Sample[]} path
 * @returns {Motion}
 */
function motionOf(path) {
  const last = path[path.length - 1];
  const first = path.find((each) => last.time - each.time <= VELOCITY_MS) ?? last;
  const scale = 1000 / Math.max(last.time - first.time, 8) / Math.min(innerWidth, innerHeight);
  const speed = (/** @type {number} */ pixels) => Math.max(-100, Math.min(100, pixels * scale));
  return { x: share(last.x / innerWidth), vx: speed(last.x - first.x), vy: speed(last.y - first.y) };
}

/** @param {Sample} at */
function aimAt(at) {
  return document.elementFromPoint(at.x, at.y)?.closest("[data-target]")?.getAttribute("data-target") ?? null;
}

/**
 * Lets a copy of what was carried fly off the screen.
 * @param {Motion} motion
 */
function fling({ vx, vy }) {
  const carried = document.querySelector("#page .carried");
  if (!carried || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const copy = document.body.appendChild(/** @type {HTMLElement} */ (carried.cloneNode(true)));
  const reach = Math.max(innerWidth, innerHeight) / (Math.hypot(vx, vy) || 1);
  const away = { transform: `translate(${vx * reach}px, ${vy * reach}px) scale(0.6)`, opacity: 0.4 };
  copy.animate([{}, away], { duration: 320, fill: "forwards" }).onfinish = () => copy.remove();
}
