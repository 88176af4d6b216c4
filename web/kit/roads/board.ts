import "./board.css";
import { words } from "../../locales/words.ts";
import { choices, div, fill, html, section, set, span } from "../dom.ts";
import { iconButton } from "../icons.ts";
import { openPanel } from "../panel.ts";
import { ask, beadRoad, bigRoad, derivedRoad, derivedRoads, type Round, roundOf } from "./layout.ts";
import { counts, legend } from "./legend.ts";
import { bead, derivedMark, ring, sample } from "./marks.ts";
import { Road } from "./road.ts";

type Asked = "P" | "B";

/** The place of "Total" among the shoes that can be shown. */
const allShoes = 3;
/** How many of a road's latest marks a screen reader is told. */
const marksSpoken = 12;

export function describeRoad(name: string, marks: string[]): string {
  return marks.length ? `${name}: ${marks.slice(-marksSpoken).join(", ")}` : name;
}

/** The five roads with their counts and Ask, for the current shoe, the last two, or the three together. */
export class RoadsBoard extends HTMLElement {
  readonly #roads = { bead: new Road(), big: new Road(), bigEye: new Road(), small: new Road(), cockroach: new Road() };
  readonly #counts = div("road-counts");
  readonly #askButtons = { P: this.#askButton("P"), B: this.#askButton("B") };
  /** The current shoe first. */
  #shoes: string[][] = [];
  #shown = 0;
  #asked: Asked | undefined;

  constructor() {
    super();
    const text = words().roads;
    set(this, { class: "road-paper", role: "region", "aria-label": text.title });
    const options = text.shoes.map((label, value) => ({ value, label }));
    const shoeChoice = choices("road-shoes", text.shoe, options, 0, (shoe) => {
      this.#shown = shoe;
      this.#draw();
    });
    const showLegend = (): unknown => openPanel(text.legend, section(text.title, ...legend()));
    const grids = Object.entries(this.#roads).map(([name, road]) =>
      set(road.element, { "data-road": name, tabindex: 0 }),
    );
    this.append(
      div("road-grids", ...grids),
      this.#counts,
      iconButton("info", text.legend, showLegend, "road-info"),
      shoeChoice,
      div("road-asks", this.#askButtons.P, this.#askButtons.B),
    );
  }

  show(shoes: string[][]): void {
    if (JSON.stringify(shoes) === JSON.stringify(this.#shoes)) return;
    this.#shoes = shoes;
    this.#asked = undefined;
    this.#draw();
  }

  #askButton(side: Asked): HTMLButtonElement {
    const onclick = (): void => {
      this.#asked = this.#asked === side ? undefined : side;
      this.#draw();
    };
    const name = words().roads.ask[side];
    return html("button", { type: "button", class: `road-ask side-${side}`, "aria-label": name, title: name, onclick });
  }

  #draw(): void {
    const marks = this.#shown === allShoes ? this.#shoes.toReversed().flat() : (this.#shoes[this.#shown] ?? []);
    const played = marks.map(roundOf);
    fill(this.#counts, ...counts(played, true));
    for (const side of ["P", "B"] as const) {
      const next = derivedRoads.map((road) => {
        const colour = ask(played, side, road);
        return sample(colour && derivedMark(road, colour));
      });
      const button = set(this.#askButtons[side], { "aria-pressed": String(this.#asked === side) });
      fill(button, span("road-ask-side", `${words().roads.letters[side]}?`), ...next);
    }
    this.#drawRoads(this.#asked ? [...played, { winner: this.#asked }] : played);
  }

  #drawRoads(rounds: Round[]): void {
    const { names, sides, colourNames } = words().roads;
    const preview = this.#asked !== undefined;
    const winners = rounds.map((round) => sides[round.winner]);
    this.#roads.bead.draw(beadRoad(rounds), bead, describeRoad(names.bead, winners), preview);
    this.#roads.big.draw(bigRoad(rounds), ring, describeRoad(names.big, winners), preview);
    for (const road of derivedRoads) {
      const cells = derivedRoad(rounds, road);
      const colours = cells.map((cell) => colourNames[cell.mark]);
      this.#roads[road].draw(cells, (colour) => derivedMark(road, colour), describeRoad(names[road], colours), preview);
    }
  }
}

customElements.define("roads-board", RoadsBoard);
