import "./board.css";
import { words } from "../../locales/words.ts";
import { askRoad, beadRoad, bigRoad, derivedRoad, derivedRoads, parseRound, type Round } from "../../model/roads.ts";
import { div, html, radioGroup, screenReaderText, section, setAttributes, setChildren, span } from "../dom.ts";
import { iconButton } from "../icons.ts";
import { openPanel } from "../panel.ts";
import { legend } from "./legend.ts";
import { bead, derivedMark, ring, sample } from "./marks.ts";
import { Road } from "./road.ts";
import { Statistics } from "./statistics.ts";

type Asked = "P" | "B";

/** The index of "Total" in the list of shoes that can be shown. */
const allShoes = 3;
/** How many of a road's latest marks a screen reader is told. */
const marksSpoken = 12;

function describeRoad(name: string, marks: string[]): string {
  return marks.length ? `${name}: ${marks.slice(-marksSpoken).join(", ")}` : name;
}

export function drawBigRoad(road: Road, rounds: Round[], preview = false): void {
  const { names, sides } = words().roads;
  const winners = rounds.map((round) => sides[round.winner]);
  road.draw(bigRoad(rounds), ring, describeRoad(names.big, winners), preview);
}

/**
 * The five roads and their counts, for the current shoe, either of the two before it, or all three together. The Ask
 * buttons preview the roads as they would be if Player or Banker won next.
 */
export class RoadsBoard extends HTMLElement {
  readonly #roads = { bead: new Road(), big: new Road(), bigEye: new Road(), small: new Road(), cockroach: new Road() };
  readonly #statistics = new Statistics();
  readonly #askButtons = { P: this.#askButton("P"), B: this.#askButton("B") };
  /** Each shoe's results, with the current shoe first. */
  #shoes: string[][] = [];
  #shown = 0;
  #asked: Asked | undefined;

  constructor(withPastShoes = true) {
    super();
    const text = words().roads;
    setAttributes(this, { class: "road-paper", role: "region", "aria-label": text.title });

    const showLegend = (): unknown => openPanel(text.legend, section(text.title, ...legend()));
    const grids = Object.entries(this.#roads).map(([name, road]) =>
      setAttributes(road.enableMouse().element, { "data-road": name, tabindex: 0 }),
    );
    this.append(
      div("road-grids", ...grids),
      this.#statistics.element,
      iconButton("info", text.legend, showLegend, "road-info"),
      ...(withPastShoes ? this.#shoeChoosers() : []),
      div("road-asks", this.#askButtons.P, this.#askButtons.B),
    );
  }

  show(shoes: string[][]): void {
    if (JSON.stringify(shoes) === JSON.stringify(this.#shoes)) return;
    this.#shoes = shoes;
    this.#asked = undefined;
    this.#draw();
  }

  /**
   * Returns tabs for wide screens and a drop-down list for narrow ones. They are kept in step, and CSS shows one of
   * them.
   */
  #shoeChoosers(): HTMLElement[] {
    const { shoe: name, shoes } = words().roads;
    const list = html(
      "select",
      { class: "road-shoe-list", "aria-label": name },
      ...shoes.map((shoe) => html("option", {}, shoe)),
    );
    const options = shoes.map((label, value) => ({ value, label }));
    const tabs = radioGroup("road-shoes", name, options, 0, (shoe) => {
      list.selectedIndex = shoe;
      this.#shown = shoe;
      this.#asked = undefined;
      // A shoe that is over has no next round to ask about.
      for (const button of Object.values(this.#askButtons)) button.disabled = shoe !== 0 && shoe !== allShoes;
      this.#draw();
    });
    list.addEventListener("change", () => tabs.querySelectorAll("input")[list.selectedIndex]?.click());
    return [tabs, list];
  }

  #askButton(side: Asked): HTMLButtonElement {
    const onclick = (): void => {
      this.#asked = this.#asked === side ? undefined : side;
      this.#draw();
    };

    return html("button", { type: "button", class: `road-ask side-${side}`, title: words().roads.ask[side], onclick });
  }

  #draw(): void {
    const isTotal = this.#shown === allShoes;
    const marks = isTotal ? this.#shoes.toReversed().flat() : (this.#shoes[this.#shown] ?? []);
    const played = marks.map(parseRound);
    this.#statistics.show(played);
    this.#drawAsk(played, "P");
    this.#drawAsk(played, "B");
    this.#drawRoads(this.#asked ? [...played, { winner: this.#asked }] : played);
  }

  #drawAsk(played: Round[], side: Asked): void {
    const text = words().roads;
    const colours = derivedRoads.map((road) => ({ road, colour: askRoad(played, side, road) }));
    const spoken = colours.flatMap(({ colour }) => (colour ? [text.colourNames[colour]] : []));
    setAttributes(this.#askButtons[side], { "aria-pressed": String(this.#asked === side) });
    setChildren(
      this.#askButtons[side],
      span("road-ask-side", `${text.letters[side]}?`),
      screenReaderText(describeRoad(text.ask[side], spoken)),
      ...colours.map(({ road, colour }) => sample(colour && derivedMark(road, colour))),
    );
  }

  #drawRoads(rounds: Round[]): void {
    const { names, sides, colourNames } = words().roads;
    const preview = this.#asked !== undefined;
    const winners = rounds.map((round) => sides[round.winner]);
    this.#roads.bead.draw(beadRoad(rounds), bead, describeRoad(names.bead, winners), preview);
    drawBigRoad(this.#roads.big, rounds, preview);
    for (const road of derivedRoads) {
      const cells = derivedRoad(rounds, road);
      const colours = cells.map((cell) => colourNames[cell.mark]);
      this.#roads[road].draw(cells, (colour) => derivedMark(road, colour), describeRoad(names[road], colours), preview);
    }
  }
}

customElements.define("roads-board", RoadsBoard);
