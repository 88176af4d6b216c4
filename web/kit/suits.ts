import { svg } from "./dom.ts";

export type Suit = "C" | "D" | "H" | "S";

/** Each sign is drawn around the origin, 20 units high. */
const symbols: Record<Suit, string> = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1 4.2C1.2 7 2 8.8 3.8 10h-7.6C-2 8.8-1.2 7-1 4.2A4.7 4.7 0 1 1-3.7-2.4 4.7 4.7 0 0 1 0-10z",
  D: "M0-10.5Q3.5-4.5 8 0 3.5 4.5 0 10.5-3.5 4.5-8 0-3.5-4.5 0-10.5z",
  H: "M0 10C-2.5 5-9.3 1-9.3-4.6A4.7 4.7 0 0 1 0-5.5a4.7 4.7 0 0 1 9.3.9C9.3 1 2.5 5 0 10z",
  S: "M0-10.5C2.5-5.5 9-2.5 9 2.4A4.2 4.2 0 0 1 1 4.3C1.2 7 2 8.8 3.8 10h-7.6C-2 8.8-1.2 7-1 4.3A4.2 4.2 0 0 1-9 2.4C-9-2.5-2.5-5.5 0-10.5z",
};

/** A suit's symbol in the current colour, `size` units high. With `upsideDown`, it is rotated by half a turn. */
export function pip(suit: Suit, x: number, y: number, size: number, upsideDown = false): SVGElement {
  const transform = `translate(${x} ${y}) scale(${(upsideDown ? -size : size) / 20})`;
  return svg("path", { d: symbols[suit], transform, fill: "currentColor" });
}
