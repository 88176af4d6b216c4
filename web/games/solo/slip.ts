import { type Cents, cents, sum } from "../../locales/format.ts";
import type { Stakes } from "../../model/stakes.ts";
import { localProblem } from "../../net/api.ts";
import type { Problem } from "../../wire.ts";
import { oppositeBets } from "../baccarat/bets.ts";
import { type BetRules, lookUp } from "../baccarat/table.ts";

/** The bets that the player is putting together. They reach the server only with Deal, which checks them again. */
export class Slip {
  stakes: Stakes = new Map();
  selected: string | undefined;
  readonly #terms: BetRules["terms"];
  readonly #balance: () => Cents;

  constructor(rules: BetRules, balance: () => Cents) {
    this.#terms = rules.terms;
    this.#balance = balance;
  }

  get total(): Cents {
    return sum([...this.stakes.values()]);
  }

  /** Adds a chip to a bet. A chip that exceeds the bet's maximum counts as that maximum. */
  place(bet: string, chip: Cents): Problem | undefined {
    const added = Math.min(chip, cents(this.#terms.bets[bet]?.max));
    const stakes = new Map(this.stakes);
    stakes.set(bet, (stakes.get(bet) ?? 0) + added);
    const problem = this.replace(stakes);
    // A tap selects the bet even if the chip was refused, so a bet at its maximum can still be selected.
    if (this.stakes.has(bet)) this.selected = bet;
    return problem && { ...problem, bet };
  }

  /** Doubles one bet, or all of them. */
  double(only?: string): Problem | undefined {
    const stakes = new Map(this.stakes);
    for (const [bet, stake] of this.stakes) {
      if (only === undefined || bet === only) stakes.set(bet, 2 * stake);
    }
    return this.replace(stakes);
  }

  /** Removes one bet, or all of them. This is never refused. */
  remove(only?: string): Problem | undefined {
    const stakes = new Map(this.stakes);
    if (only === undefined) stakes.clear();
    else stakes.delete(only);
    this.#take(stakes);
    return undefined;
  }

  /** Replaces all stakes. If any breaks a limit, it changes nothing and returns the problem. */
  replace(stakes: Stakes): Problem | undefined {
    for (const [bet, stake] of stakes) {
      const limit = lookUp(this.#terms.bets, bet);
      const barred = oppositeBets.some((pair) => pair.includes(bet) && pair.every((each) => stakes.has(each)));
      if (!limit) return localProblem("bet_not_offered");
      if (stake > cents(limit.max)) return { ...localProblem("above_maximum"), bet, limit: limit.max };
      if (barred && !this.#terms.opposite_bets) return { ...localProblem("opposite_bets"), bet };
    }
    if (sum([...stakes.values()]) > this.#balance()) return localProblem("insufficient_funds");
    this.#take(stakes);
    return undefined;
  }

  #take(stakes: Stakes): void {
    this.stakes = stakes;
    if (!stakes.has(this.selected ?? "")) this.selected = [...stakes.keys()].at(-1);
  }
}
