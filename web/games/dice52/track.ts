import "./track.css";
import { type Child, div, html, screenReaderText, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { Spot } from "../../kit/spot.ts";
import { cents, chipValue, money, shortMoney } from "../../locales/format.ts";
import type { DiceRules } from "../../wire.ts";
import { text } from "./locales/text.ts";
import { Marker } from "./marker.ts";
import { seatDot } from "./seats.ts";
import { betName, type DiceTable, lastField, numberOf, oddsFields, paysOf } from "./table.ts";

const columns = 7;
const rows = 8;

const rowOf = (field: number): number => Math.floor((field + 1) / columns);

/** Sets the CSS variable --letters to the length of a field's text, so that the font can shrink to fit any board. */
function withLetterCount(element: HTMLElement, print: string): HTMLElement {
  element.style.setProperty("--letters", String(print.length));
  return element;
}

/**
 * Puts a field's cell on the grid. The track winds upwards from the bottom, which keeps the odds fields near the thumb.
 * Start takes the first two cells.
 */
function placeOnTrack(cell: HTMLElement, field: number): HTMLElement {
  const row = rowOf(field);
  const along = (field + 1) % columns;
  const column = row % 2 ? columns - along : along + 1;
  cell.style.gridArea = field ? `${rows - row} / ${column}` : `${rows} / 1 / auto / span 2`;
  const edge = column === 1 ? "left" : "right";
  let turn: string | undefined;
  if (along === columns - 1) turn = `out-${edge}`;
  else if (along === 0) turn = `in-${edge}`;
  return setAttributes(cell, { "data-field": field, "data-turn": turn });
}

/** Returns the grid's row heights, from the top. Rows that take stakes are taller than the others. */
function rowHeights(rules: DiceRules): string {
  const staked = [0, ...oddsFields(rules).map(numberOf)].map(rowOf);
  const heights = Array.from({ length: rows }, (_, row) =>
    staked.includes(row) ? "minmax(32px, 1fr)" : "minmax(0, 0.62fr)",
  );
  return heights.reverse().join(" ");
}

/**
 * The main game's track of red fields. Players stake on its odds fields, and a marker moves one field with each throw.
 */
export class Track {
  readonly element: HTMLElement;
  readonly spots = new Map<string, Spot>();
  readonly #cells: HTMLElement[];
  /** For each odds field, the element that shows which seats have staked on it. */
  readonly #seatsOn = new Map<string, HTMLElement>();
  readonly #marker = new Marker();
  readonly #pool = html("b", { "data-meter": "bonus" });
  readonly #rules: DiceRules;
  readonly #tap: (bet: string) => void;
  #field = 0;

  constructor(rules: DiceRules, tap: (bet: string) => void) {
    this.#rules = rules;
    this.#tap = tap;
    this.#cells = Array.from({ length: lastField + 1 }, (_, field) =>
      placeOnTrack(div("track-field", ...this.#contentOf(field)), field),
    );
    const bonus = div("bonus", span("long", text().bets.bonus), span("short", text().shortBonus), this.#pool);
    this.element = html("div", { class: "track", role: "group", "aria-label": text().mainGame }, ...this.#cells, bonus);
    this.element.style.gridTemplateRows = rowHeights(rules);
  }

  /** Returns the element at which a bet's payout is animated. For the base stake, that is the field just reached. */
  payoutElement(bet: string): Element | undefined {
    if (bet === "bonus") return this.#pool;
    return bet === "base" ? this.#cells[this.#field] : this.spots.get(bet)?.button;
  }

  show({ view, phase }: DiceTable, isQuiet: boolean): void {
    const { field, started, over } = view.series;
    const isSevenOut = over && phase === "paid" && field < lastField;
    const isOpen = phase === "betting" && !started;
    this.#field = field;
    setAttributes(this.element, { "data-open": isOpen, "data-seven": isSevenOut });
    setText(this.#pool, money(cents(view.pool)));
    for (const spot of this.spots.values()) setAttributes(spot.button, { "aria-disabled": String(!isOpen) });
    for (const [bet, dots] of this.#seatsOn) {
      setChildren(dots, ...view.seats.filter(({ bets }) => bet in bets).map(({ seat }) => seatDot(seat)));
    }
    for (const [n, cell] of this.#cells.entries()) setAttributes(cell, { "data-passed": started && n <= field });
    this.#marker.show(view, isSevenOut);
    const reached = this.#cells[field];
    if (reached) this.#marker.moveTo(reached, started && !isQuiet);
  }

  /** Returns what is printed on a field, which is Start, a chip field, an odds field or a plain one. */
  #contentOf(field: number): Child[] {
    const { board } = this.#rules.terms;
    if (field === 0) return [this.#addSpot("base", text().start, shortMoney(cents(board.base_stake)))];
    const number = html("span", { class: "field-number", "aria-hidden": "true" }, String(field));
    const prize = cents(board.chip_fields[field]);
    if (prize) {
      const print = html("span", { class: "prize", "aria-hidden": "true" }, chipValue(prize));
      return [
        number,
        withLetterCount(print, chipValue(prize)),
        screenReaderText(text().chipField(field, shortMoney(prize))),
      ];
    }
    const bet = `odds-${field}`;
    if (!(bet in board.pays)) return [number];
    const button = this.#addSpot(bet, screenReaderText(betName(bet)), paysOf(this.#rules, bet));
    setAttributes(button, { "data-shape": this.#rules.diamonds.includes(field) ? "diamond" : "rectangle" });
    const dots = html("span", { class: "field-seats", "aria-hidden": "true" });
    this.#seatsOn.set(bet, dots);
    return [button, number, dots];
  }

  #addSpot(bet: string, name: Child, pays: string): HTMLElement {
    const spot = new Spot(bet, name, pays, () => this.#tap(bet));
    this.spots.set(bet, spot);
    return withLetterCount(spot.button, pays);
  }
}
