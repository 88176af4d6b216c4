import "./marks.css";
import { words } from "../../locales/words.ts";
import type { Colour, Derived, Ring, Round } from "../../model/roads.ts";
import { type Child, svg } from "../dom.ts";

// A mark is drawn around the origin of a cell 20 units wide. For colour-blind players, blue marks also differ in shape:
// they are outlined, hollow or broken where red ones are solid.

const slash = (className: string): SVGElement => svg("path", { class: className, d: "M-7 7 7-7" });
const label = (className: string, text: string): SVGElement => svg("text", { class: className, y: "0.36em" }, text);

function extras(round: Round): Child[] {
  return [
    round.playerPair && svg("circle", { class: "pair side-P", cx: 6.3, cy: -6.3, r: 3 }),
    round.bankerPair && svg("circle", { class: "pair side-B", cx: 6.3, cy: 6.3, r: 3 }),
    round.natural && svg("path", { class: "natural", d: "M-6.3-9.8l3.5 3.5-3.5 3.5-3.5-3.5z" }),
  ];
}

export function bead(round: Round): SVGElement {
  const text = round.total === undefined ? words().roads.letters[round.winner] : String(round.total);
  const rim = round.winner !== "B" && svg("circle", { class: "rim", r: 7.3 });
  const disc = svg("circle", { class: "disc", r: 9 });
  return svg("g", { class: `side-${round.winner}` }, disc, rim, label("on-disc", text), ...extras(round));
}

export function ring(mark: Ring): SVGElement {
  const won = mark.winner !== "T";
  const text =
    mark.ties > 1 ? label("ties", String(mark.ties)) : won && label("in-ring", words().roads.letters[mark.winner]);
  const circle = won && svg("circle", { class: "ring", r: 7.6 });
  return svg(
    "g",
    { class: `side-${mark.winner}` },
    circle,
    mark.ties > 0 && slash("slash side-T"),
    text,
    ...extras(mark),
  );
}

export function derivedMark(road: Derived, colour: Colour): SVGElement {
  const shapes: Record<Derived, () => Child[]> = {
    bigEye: () => [svg("circle", { class: "ring heavy", r: 7, pathLength: 8 })],
    small: () => [svg("circle", { class: "disc", r: 8.5 }), colour === "b" && svg("circle", { class: "hole", r: 2.8 })],
    cockroach: () => [slash("slash heavy")],
  };
  return svg("g", { class: colour === "r" ? "side-B" : "side-P broken" }, ...shapes[road]());
}

/** One mark by itself, for a legend or a button. */
export const sample = (mark: Child): SVGElement =>
  svg("svg", { class: "road-sample", viewBox: "-10 -10 20 20", "aria-hidden": "true" }, mark);
