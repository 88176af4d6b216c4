import "./areas.css";
import { type Child, html, screenReaderText, setAttributes, span } from "../../kit/dom.ts";
import { Spot } from "../../kit/spot.ts";
import { cents } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { Chips } from "../../model/chips.ts";
import type { SettledBet } from "../../wire.ts";
import { egalites, usualBets } from "./bets.ts";
import { text } from "./locales/text.ts";
import { exceptionOf, paysOf } from "./prizes.ts";
import { type BetRules, isPlainEgalite, nameAt, offered, termsOf } from "./table.ts";

export interface AreasState {
  /** The areas take bets while this is "betting". */
  phase: string;
  winning: string[];
  /** Whether a bet is closed for this round, even while others are open. */
  isClosed(bet: string): boolean;
}

/** A group of betting areas. The caller chooses the bets with `addAreas`, and arranges the areas inside `element`. */
export class BettingAreas {
  readonly element: HTMLElement;
  readonly #spots = new Map<string, Spot>();
  readonly #rules: BetRules;
  readonly #tap: (bet: string) => void;

  constructor(className: string, rules: BetRules, tap: (bet: string) => void) {
    this.element = html("div", { class: `baccarat-areas ${className}`, role: "group", "aria-label": words().wager });
    this.#rules = rules;
    this.#tap = tap;
  }

  /** Makes an area for each of these bets that the table offers. */
  addAreas(bets: string[]): HTMLElement[] {
    return offered(this.#rules, bets).map((bet) => {
      const spot = new Spot(bet, label(this.#rules, bet), pays(this.#rules, bet), () => this.#tap(bet));
      if (!usualBets.includes(bet) || termsOf(this.#rules, bet)?.name) {
        spot.button.classList.add("long-name");
        spot.button.title = nameAt(this.#rules, bet);
      }
      this.#spots.set(bet, spot);
      return spot.button;
    });
  }

  areaOf(bet: string | undefined): Element | undefined {
    return this.#spots.get(bet ?? "")?.button;
  }

  /** Returns a bet's area, so that a refusal can point at it. A subclass that hides areas also brings it into view. */
  reveal(bet: string | undefined): Element | undefined {
    return this.areaOf(bet);
  }

  show({ phase, winning, isClosed }: AreasState): void {
    const isOpen = phase === "betting";
    setAttributes(this.element, { "data-open": isOpen, "data-phase": phase });
    for (const [bet, { button }] of this.#spots) {
      setAttributes(button, {
        "data-closed": isClosed(bet),
        "data-won": winning.includes(bet),
        "aria-disabled": String(!isOpen || isClosed(bet)),
      });
    }
  }

  showChips({ accepted, unanswered }: Chips, source?: Element): void {
    for (const [bet, spot] of this.#spots) spot.showStake(accepted.get(bet) ?? 0, unanswered.get(bet) ?? 0, source);
  }

  /** Animates a settlement: lost chips fly to the dealer, and the others to the balance. */
  settle(bets: SettledBet[], dealer: Element, balanceMeter: Element): void {
    for (const { bet, stake, returned } of bets) {
      void this.#spots.get(bet)?.settle(cents(stake), cents(returned), dealer, balanceMeter);
    }
  }

  clearLeaving(): void {
    for (const spot of this.#spots.values()) spot.clearLeaving();
  }
}

function label(rules: BetRules, bet: string): Child {
  return isPlainEgalite(rules, bet)
    ? span("", screenReaderText(`${text().egalite} `), String(egalites.indexOf(bet)))
    : nameAt(rules, bet);
}

function pays(rules: BetRules, bet: string): Child {
  const exception = exceptionOf(rules, bet);
  const isLong = rules.terms.banker_pays === "push-on-three-card-7";
  return span(
    "",
    paysOf(rules, bet),
    exception && html("small", { class: isLong ? "long-note" : undefined }, ` ${exception}`),
  );
}
