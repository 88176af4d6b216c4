import "./die.css";
import { html, span, svg } from "../../kit/dom.ts";
import { animate } from "../../kit/motion.ts";

/** The places of each face's pips on a grid of nine, counted from the top left. */
const pipPlaces = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** For each number of pips, the rotation about x and y, in degrees, that brings that face to the front. */
const facing = [
  [0, 0],
  [0, 0],
  [-90, 0],
  [0, -90],
  [0, 90],
  [90, 0],
  [0, 180],
];

/** One face of a die. Its width is the CSS variable --die. */
export function face(pips: number): SVGElement {
  const dots = (pipPlaces[pips] ?? []).map((place) =>
    svg("circle", { cx: 26 + 24 * (place % 3), cy: 26 + 24 * Math.floor(place / 3), r: pips === 1 ? 13 : 10 }),
  );
  return svg("svg", { class: "die-face", viewBox: "0 0 100 100", "data-pips": pips, "aria-hidden": "true" }, ...dots);
}

/** Two faces side by side, named for screen readers. */
export const pair = (thrown: number[]): HTMLElement =>
  html("span", { class: "die-pair", role: "img", "aria-label": thrown.join(" + ") }, ...thrown.map(face));

/** A three-dimensional die with this number of pips at the front. */
export function cube(pips: number): HTMLElement {
  const sides = span("die-sides", ...[1, 2, 3, 4, 5, 6].map(face));
  const [x = 0, y = 0] = facing[pips] ?? [];
  sides.style.transform = `rotateX(${x}deg) rotateY(${y}deg)`;
  return html("span", { class: "die", "data-die": pips }, sides);
}

/**
 * Animates a throw: the die flies in, bounces twice and comes to rest. It must already be in the DOM at its final
 * position.
 */
export async function tumble(die: HTMLElement, index: number): Promise<void> {
  const [x = 0, y = 0] = facing[Number(die.dataset.die)] ?? [];
  const spin = [
    { transform: `rotateX(${x + 610 + 130 * index}deg) rotateY(${y - 470 - 200 * index}deg)` },
    { transform: `rotateX(${x}deg) rotateY(${y}deg)` },
  ];
  const flight = [
    { translate: `${-60 * index - 90}% 330%`, scale: 1.7, opacity: 0 },
    { opacity: 1, offset: 0.08 },
    { translate: `${50 * index - 10}% -35%`, scale: 1, offset: 0.4 },
    { translate: `${20 * index}% 5%`, scale: 1.2, offset: 0.6 },
    { translate: "0 8%", scale: 1, offset: 0.8 },
    { translate: "0 0", scale: 1 },
  ];
  void animate(die.firstElementChild ?? die, spin, 800 + 80 * index, { easing: "ease-out" });
  await animate(die, flight, 800 + 80 * index, { easing: "linear" });
}
