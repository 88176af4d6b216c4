import { svg } from "./dom.ts";
import { pip, type Suit } from "./suits.ts";

export type Court = "J" | "Q" | "K";

/**
 * An SVG path and the CSS class that colours it. A figure lists the shapes of its card's upper half, from back to
 * front.
 */
type Shape = [paint: string, path: string];

const robe: Shape[] = [
  ["robe", "M24 70v-7q3-9 17-12h18q14 3 17 12v7z"],
  ["trim", "M43 52h14l4 18H39z"],
  ["gold", "M41 50l-5 2 3 18h5zM59 50l5 2-3 18h-5z"],
  ["stitch", "M28 62v8M32 58v12M68 58v12M72 62v8M50 59v11"],
];

const face: Shape[] = [
  ["skin", "M46 45h8v6l-4 4-4-4z"],
  ["skin", "M42 31h16v8q0 9-8 10.5Q42 48 42 39z"],
  ["line", "M44 35.5q2-1.2 4 0M52 35.5q2-1.2 4 0M50 37.5l-1 4.2h2"],
  ["ink", "M46 37a.9.9 0 1 0 .01 0zM54 37a.9.9 0 1 0 .01 0z"],
];

const figures: Record<Court, Shape[]> = {
  K: [
    ["paper", "M68.5 52V23l2-4 2 4v29z"],
    ...robe,
    ["gold", "M66 50h9v3h-3v7h-3v-7h-3z"],
    ["paper", "M41 30h18q4 10 4 17-3 3-6 0H43q-3 3-6 0 0-7 4-17z"],
    ...face,
    ["paper", "M42 41q3 4 8 2 5 2 8-2 1 11-8 17-9-6-8-17z"],
    ["line", "M47.5 46h5M47 49.5l1 3.5M53 49.5l-1 3.5"],
    ["gold", "M40.5 32 38 19l6.5 5.5L50 16l5.5 8.5L62 19l-2.5 13z"],
    ["robe", "M40 28.5h20l-.5 3.5h-19z"],
  ],
  Q: [
    ["hair", "M41 29h18q5 9 4 15t3 12H34q4-6 3-12t4-15z"],
    ...robe,
    ...face,
    ["hair", "M41 30h18v7q-6-1-9-6-3 5-9 6z"],
    ["lips", "M47.5 44.5q2.5-1.4 5 0-2.5 2.3-5 0z"],
    ["gold", "M41 30.5 39.5 22l5.5 3.5 5-7 5 7 5.5-3.5-1.5 8.5q-9-3-18 0z"],
    ["robe", "M50 23.5l1.7 2.2L50 28l-1.7-2.3z"],
    ["line", "M70 58V44"],
    ["robe", "M70 46q-5-2-4-9l2.5 2.5L70 35l1.5 4.5L74 37q1 7-4 9z"],
  ],
  J: [
    ["gold", "M69.7 57V28h1.6v29zM70.5 17l3 8-3 4-3-4z"],
    ...robe,
    ["gold", "M41 30h18q3 7 3 13-2 4-6 2H44q-4 2-6-2 0-6 3-13z"],
    ...face,
    ["line", "M47.5 44.7q2.5 1.2 5 0"],
    ["paper", "M43 49l7 4 7-4 2 4-9 5-9-5z"],
    ["paper", "M53 24q2-8 11-8-1 7-9 10z"],
    ["robe", "M41 31q-5-4-1-7 10-5 20 0 4 3-1 7z"],
    ["trim", "M41 29.5h18V33H41z"],
  ],
};

/** The picture of a jack, queen or king, the same either way up. */
export function court(rank: Court, suit: Suit): SVGElement {
  const half = (transform?: string): SVGElement =>
    svg(
      "g",
      { transform },
      ...figures[rank].map(([paint, d]) => svg("path", { class: paint, d })),
      pip(suit, 31, 23, 10),
    );
  const frame = svg("rect", { class: "frame", x: 24, y: 14, width: 52, height: 112, rx: 2 });
  return svg("g", { class: "court" }, frame, half(), half("rotate(180 50 70)"));
}
