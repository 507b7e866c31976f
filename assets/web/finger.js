// Follows one finger from its touch to its release: where it is, how fast it moves, and how often it turns back.

/** @typedef {{ x: number, y: number, time: number }} Sample */
/** @typedef {{ x: number, vx: number, vy: number }} Motion As `FingerRelease` in game/web/messages.py. */

const SLOP = 8;
const VELOCITY_MS = 90;
const FASTEST = 100;

export class Finger {
  /** Whether it has gone further than a tap may. */
  moved = false;
  turns = 0;
  /** @type {Sample[]} */
  #path;

  /** @param {PointerEvent} event */
  constructor(event) {
    this.id = event.pointerId;
    this.start = this.at = sample(event);
    this.#path = [this.at];
  }

  /** @param {PointerEvent} event */
  follow(event) {
    const [before, last, now] = [this.#path.at(-2), this.at, sample(event)];
    this.#path = [...this.#path.filter((each) => each === last || now.time - each.time < VELOCITY_MS), now];
    this.at = now;
    this.moved ||= Math.hypot(now.x - this.start.x, now.y - this.start.y) >= SLOP;
    const onward = before && (now.x - last.x) * (last.x - before.x) + (now.y - last.y) * (last.y - before.y);
    if (this.moved && onward && onward < 0) this.turns++;
  }

  /** Where it is, as shares of the screen. */
  get shares() {
    return { x: clamp(this.at.x / innerWidth, 0, 1), y: clamp(this.at.y / innerHeight, 0, 1) };
  }

  /** @returns {Motion} */
  get motion() {
    const last = this.at;
    const first = this.#path.find((each) => last.time - each.time <= VELOCITY_MS) ?? last;
    const scale = 1000 / Math.max(last.time - first.time, 8) / Math.min(innerWidth, innerHeight);
    const speed = (/** @type {number} */ pixels) => clamp(pixels * scale, -FASTEST, FASTEST);
    return { x: this.shares.x, vx: speed(last.x - first.x), vy: speed(last.y - first.y) };
  }
}

/** @param {PointerEvent} event */
function sample(event) {
  return { x: event.clientX, y: event.clientY, time: event.timeStamp };
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
