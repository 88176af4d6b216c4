import "./track.css";

import { chipStack } from "../../kit/chip.ts";
import { type Child, div, html, screenReaderText, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { animate, offsetTo } from "../../kit/motion.ts";
import { Spot } from "../../kit/spot.ts";
import { cents, chipValue, money, shortMoney, sum } from "../../locales/format.ts";
import type { DiceRules, DiceSeatView } from "../../wire.ts";
import { text } from "./locales/text.ts";
import { betName, type DiceTable, lastField, numberOf, oddsFields, paysOf } from "./table.ts";

const columns = 7;
const rows = 8;

const seatDot = ({ seat }: DiceSeatView): HTMLElement =>
  html("span", { class: "seat-dot", "data-seat": seat }, String(seat));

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

/**
 * The main game's track of red fields. Players stake on its odds fields, and a marker moves one field with each throw.
 */
export class Track {
  readonly element: HTMLElement;
  readonly spots = new Map<string, Spot>();
  readonly #cells: HTMLElement[];
  readonly #others = new Map<string, HTMLElement>();
  readonly #marker = html("div", { class: "marker", role: "img" });
  readonly #pool = html("b", { "data-meter": "bonus" });
  #field = 0;

  constructor(rules: DiceRules, tap: (bet: string) => void) {
    const spot = (bet: string, name: Child, pays: string): HTMLElement => {
      const made = new Spot(bet, name, pays, () => tap(bet));
      this.spots.set(bet, made);
      return withLetterCount(made.button, pays);
    };
    const { board } = rules.terms;
    const content = (field: number): Child[] => {
      const bet = `odds-${field}`;
      const prize = cents(board.chip_fields[field]);
      const number = html("span", { class: "field-number", "aria-hidden": "true" }, String(field));
      if (field === 0) return [spot("base", text().start, shortMoney(cents(board.base_stake)))];
      if (prize) {
        return [
          number,
          withLetterCount(html("span", { class: "prize", "aria-hidden": "true" }, chipValue(prize)), chipValue(prize)),
          screenReaderText(text().chipField(field, shortMoney(prize))),
        ];
      }
      if (!(bet in board.pays)) return [number];
      const others = html("span", { class: "field-seats", "aria-hidden": "true" });
      this.#others.set(bet, others);
      const button = spot(bet, screenReaderText(betName(bet)), paysOf(rules, bet));
      return [
        setAttributes(button, { "data-shape": rules.diamonds.includes(field) ? "diamond" : "rectangle" }),
        number,
        others,
      ];
    };
    this.#cells = Array.from({ length: lastField + 1 }, (_, field) =>
      placeOnTrack(div("track-field", ...content(field)), field),
    );
    const bonus = div("bonus", span("long", text().bets.bonus), span("short", text().shortBonus), this.#pool);
    this.element = html("div", { class: "track", role: "group", "aria-label": text().mainGame }, ...this.#cells, bonus);
    // Rows that take stakes are taller than those that are only passed through.
    const staked = [0, ...oddsFields(rules).map(numberOf)].map(rowOf);
    const heights = Array.from({ length: rows }, (_, row) =>
      staked.includes(row) ? "minmax(32px, 1fr)" : "minmax(0, 0.62fr)",
    );
    this.element.style.gridTemplateRows = heights.reverse().join(" ");
  }

  /** Returns the element at which a bet's payout is animated. For the base stake, that is the field just reached. */
  payoutElement(bet: string): Element | undefined {
    if (bet === "bonus") return this.#pool;
    return bet === "base" ? this.#cells[this.#field] : this.spots.get(bet)?.button;
  }

  show({ view, phase }: DiceTable, isQuiet: boolean): void {
    const { field, started, over } = view.series;
    const sevenOut = over && phase === "paid" && field < lastField;
    const open = phase === "betting" && !started;
    setAttributes(this.element, { "data-open": open, "data-seven": sevenOut });
    setText(this.#pool, money(cents(view.pool)));
    for (const spot of this.spots.values()) setAttributes(spot.button, { "aria-disabled": String(!open) });
    for (const [bet, others] of this.#others) {
      setChildren(others, ...view.seats.filter((seat) => bet in seat.bets).map(seatDot));
    }
    for (const [n, cell] of this.#cells.entries()) setAttributes(cell, { "data-passed": started && n <= field });

    const playing = view.seats.filter((seat) => seat.playing);
    // The marker carries only the base stakes. Chips on odds fields stay there until they are settled.
    const carried = sum(playing.map((seat) => cents(seat.bets.base)));
    let label = String(field);
    if (over) label = sevenOut ? "✕" : "";
    setChildren(
      this.#marker,
      html("b", {}, label),
      carried > 0 && chipStack(carried),
      span("marker-seats", ...playing.map(seatDot)),
    );
    setAttributes(this.#marker, { hidden: !started || !label, "aria-label": text().atField(field) });
    const from = this.#cells[this.#field];
    this.#field = field;
    if (this.#marker.parentElement !== this.#cells[field]) this.#cells[field]?.append(this.#marker);
    if (isQuiet || !from || !started || from === this.#cells[field]) return;
    void animate(
      this.#marker,
      [{ translate: offsetTo(this.#marker, from) }, { scale: 1.25, offset: 0.4 }, { translate: "0 0" }],
      380,
    );
  }
}
