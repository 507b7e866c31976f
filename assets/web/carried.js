// What follows the finger: chips, a fistful of dice or a cup.

import { h } from "./dom.js";
import { chipStack, cupImage, dieImage } from "./pictures.js";

const MOST_DICE = 9;

/**
 * @param {import("./hand.js").HandView} view
 * @param {import("./hand.js").Hand} hand
 */
export function renderCarried(view, { drag, held, looseDice }) {
  if (!drag?.finger.moved) return undefined;
  const count = held?.count ?? 0;
  return h(
    "div",
    { class: "carried", key: "carried", "aria-hidden": "true", after: () => placeCarried(drag.finger.at) },
    drag.pile
      ? [chipStack(drag.pile.kind, count), count > 1 && h("b", {}, String(count))]
      : drag.cup
        ? cupImage(false, view.seat)
        : h("div", { class: "fistful" }, looseDice.slice(0, MOST_DICE).map(dieImage)),
  );
}

/**
 * Moves it without a redraw of the page.
 * @param {{ x: number, y: number }} at
 */
export function placeCarried({ x, y }) {
  const style = element()?.style;
  style?.setProperty("translate", `${x}px ${y}px`);
  style?.setProperty("--rattle", `${Math.round(Math.sin(x / 9 + y / 7) * 24)}deg`);
}

/**
 * Lets a copy of it fly off the screen.
 * @param {import("./finger.js").Motion} motion
 */
export function flingCarried({ vx, vy }) {
  const carried = element();
  if (!carried || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const copy = document.body.appendChild(/** @type {HTMLElement} */ (carried.cloneNode(true)));
  const reach = Math.max(innerWidth, innerHeight) / (Math.hypot(vx, vy) || 1);
  const away = { transform: `translate(${vx * reach}px, ${vy * reach}px) scale(0.6)`, opacity: 0.4 };
  copy.animate([{}, away], { duration: 320, fill: "forwards" }).onfinish = () => copy.remove();
}

function element() {
  return /** @type {HTMLElement | null} */ (document.querySelector("#page .carried"));
}
