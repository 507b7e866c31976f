// Dice, chips, sigils and the other drawings that a prompt can name. The images come from the window's art.

import { h } from "./dom.js";

/** @typedef {import("./dom.js").Wanted} Wanted */
/** @typedef {{ face: number, look: string, kind?: string, sides?: number }} Face */

/** @type {Record<string, number>} */
const SIDES = { "d%": 10, dF: 6 };
const TALLEST = 10;
const CHIP_TURNS = 3;

/** @param {string} kind */
function sidesOf(kind) {
  return SIDES[kind] ?? Number(kind.slice(1));
}

/** @param {Face} die */
export function dieImage({ face, look, kind = "d6", sides = 6 }) {
  const name = encodeURIComponent(`${look}-${kind.replace("%", "100")}`);
  const style = { "background-image": `url("/art/die-${name}.webp")`, "--face": face - 1, "--sides": sides };
  return face ? h("span", { class: "die", style }) : h("span", { class: "die covered" }, "?");
}

/**
 * @param {string} kind
 * @param {number} count
 */
export function chipStack(kind, count) {
  const chips = Array.from({ length: Math.min(count, TALLEST) }, (_, level) =>
    h("span", {
      class: "chip",
      style: { "--level": level, "--turn": (level * level + level) % CHIP_TURNS || level % 2 },
    }),
  );
  return h("span", { class: count ? "stack" : "stack empty", "data-chip": kind }, chips);
}

/**
 * @param {boolean} down
 * @param {number} seat
 */
export function cupImage(down, seat) {
  return h("span", {
    class: "cup-image",
    style: { "background-image": `url("/art/cup-${seat % 8}.webp")`, "--down": Number(down) },
  });
}

/** @param {string} name */
export function sigil(name) {
  return h("span", { class: "sigil", "data-sigil": name });
}

/** @type {Record<string, (...state: any[]) => Wanted>} */
export const PICTURES = {
  crest: () => h("span", { class: "crest" }, sigil("eye")),
  sigil: (seat) => h("span", { class: "sigil", "data-seat": seat % 8 }),
  die: (look) => dieImage({ face: 5, look }),
  face: (kind, look, face) => dieImage({ kind, look, face, sides: sidesOf(kind) }),
  setup: (/** @type {string[][]} */ dice, /** @type {string[]} */ chips, hasCup) =>
    h(
      "span",
      { class: "still-life" },
      hasCup && cupImage(true, 1),
      chips.map((kind, index) => chipStack(kind, 5 - index)),
      dice.map(([kind, look], index) =>
        dieImage({ kind, look, face: 4 - (index % 4), sides: sidesOf(kind) }),
      ),
    ),
  bar: (share, fair) => h("span", { class: "bar", style: { "--share": share, "--fair": fair } }),
  fifteen: (framed, lone, look) => {
    const dice = (/** @type {number[]} */ faces) => faces.map((face) => dieImage({ face, look }));
    const label = `${framed.join(" + ")}, with ${lone.join(", ") || "nothing"} left`;
    return h(
      "span",
      { class: "fifteen", role: "img", "aria-label": label },
      h("span", { class: "framed" }, dice(framed)),
      dice(lone),
    );
  },
  qr: (/** @type {string[]} */ rows) => {
    const modules = rows.flatMap((row, y) =>
      [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return h(
      "svg",
      { class: "qr", viewBox: `0 0 ${rows.length} ${rows.length}` },
      h("path", { d: modules.join("") }),
    );
  },
};
