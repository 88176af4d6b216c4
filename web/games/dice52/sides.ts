import "./sides.css";
import { type Child, div, html, screenReaderText, setAttributes, setText, span } from "../../kit/dom.ts";
import { Spot } from "../../kit/spot.ts";
import type { DiceRules } from "../../wire.ts";
import { face } from "./die.ts";
import { text } from "./locales/text.ts";
import { betName, type DiceTable, doubles, numberOf, paysOf, totals, whiteBets, winsOn } from "./table.ts";

function label(bet: string): Child {
  const pips = numberOf(bet);
  const sign = bet.includes("double")
    ? span("die-pair", face(pips), face(pips))
    : span("", bet === "seven" ? "7" : String(pips));
  return span("", setAttributes(sign, { "aria-hidden": "true" }), screenReaderText(betName(bet)));
}

/**
 * The side bets. A bet on a black field lasts one throw, and one on a white field stays until it is decided or taken
 * down.
 */
export class SideBets {
  readonly element: HTMLElement;
  readonly spots = new Map<string, Spot>();
  readonly #takeDown = html("button", { type: "button", class: "take-down", "aria-pressed": "false" }, text().takeDown);

  constructor(rules: DiceRules, tap: (bet: string) => void) {
    const row = (bets: string[]): HTMLElement =>
      div(
        "side-row",
        ...bets.map((bet) => {
          const spot = new Spot(bet, label(bet), paysOf(rules, bet), () => tap(bet));
          this.spots.set(bet, spot);
          return spot.button;
        }),
      );
    const group = (colour: string, name: string, extra: Child, ...content: Child[]): HTMLElement =>
      html(
        "div",
        { class: `side-group ${colour}`, role: "group", "aria-label": name },
        div("side-head", span("", name), extra),
        ...content,
      );
    setAttributes(this.#takeDown, { onclick: () => this.#setTakingDown(!this.takingDown) });
    this.element = div(
      "sides",
      group("black", text().blackNote, null, row([...doubles, "seven"]), row(totals)),
      group("white", text().whiteNote, this.#takeDown, row(whiteBets)),
    );
  }

  /** Whether a tap on a white field takes a chip off instead of adding one. */
  get takingDown(): boolean {
    return this.#takeDown.getAttribute("aria-pressed") === "true";
  }

  offerTakeDown(hasWhite: boolean): void {
    this.#takeDown.hidden = !hasWhite;
    if (!hasWhite) this.#setTakingDown(false);
  }

  #setTakingDown(on: boolean): void {
    setAttributes(this.#takeDown, { "aria-pressed": String(on) });
    const note = this.#takeDown.previousElementSibling;
    if (note) setText(note, on ? text().takeDownNote : text().whiteNote);
  }

  show({ phase, view }: DiceTable): void {
    const open = phase === "betting";
    setAttributes(this.element, { "data-open": open });
    if (!open) this.#setTakingDown(false);
    for (const [bet, { button }] of this.spots) {
      setAttributes(button, {
        "aria-disabled": String(!open),
        "data-won": phase === "paid" && winsOn(bet, view.throw.dice),
      });
    }
  }
}
