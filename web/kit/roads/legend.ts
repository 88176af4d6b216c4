import { words } from "../../locales/words.ts";
import { derivedRoads, type Side } from "../../model/roads.ts";
import { type Child, html, span } from "../dom.ts";
import { bead, derivedMark, ring, sample } from "./marks.ts";

export const sides: Side[] = ["P", "B", "T"];

/** The marks of pairs and naturals, each on a blank disc. */
export function extras(): { name: string; key: "playerPair" | "bankerPair" | "natural"; mark: SVGElement }[] {
  return (["playerPair", "bankerPair", "natural"] as const).map((key) => {
    const mark = bead({ winner: "B", [key]: true });
    mark.setAttribute("class", "blank");
    return { name: words().roads[key], key, mark: sample(mark) };
  });
}

/** What the marks mean, and how the roads are read. */
export function legend(): HTMLElement[] {
  const text = words().roads;
  const entry = (name: string, ...marks: Child[]): HTMLElement => html("li", {}, span("road-samples", ...marks), name);
  const entries = [
    ...sides.map((winner) =>
      entry(
        text.sides[winner],
        sample(bead({ winner, total: 7 })),
        sample(ring({ winner, ties: winner === "T" ? 1 : 0 })),
      ),
    ),
    ...extras().map(({ name, mark }) => entry(name, mark)),
    ...(["r", "b"] as const).map((colour) =>
      entry(text.colours[colour], ...derivedRoads.map((road) => sample(derivedMark(road, colour)))),
    ),
  ];
  return [
    html("ul", { class: "road-legend road-paper" }, ...entries),
    ...text.notes.map((note) => html("p", {}, note)),
  ];
}
