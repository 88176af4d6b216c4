import { type Cents, cents, sum } from "../../locales/format.ts";
import type { Stakes } from "../../model/stakes.ts";
import { localProblem } from "../../net/api.ts";
import type { Problem } from "../../wire.ts";
import { type Offer, opposites } from "../baccarat/table.ts";

/** The bets that the player is putting together. They reach the server only with Deal, which checks them again. */
export class Slip {
  stakes: Stakes = new Map();
  selected: string | undefined;
  readonly #terms: Offer["terms"];
  readonly #balance: () => Cents;

  constructor(rules: Offer, balance: () => Cents) {
    this.#terms = rules.terms;
    this.#balance = balance;
  }

  get total(): Cents {
    return sum([...this.stakes.values()]);
  }

  /** A chip that is worth more than an area takes at all places that area's maximum. */
  place(bet: string, chip: Cents): Problem | undefined {
    const added = Math.min(chip, cents(this.#terms.bets[bet]?.max));
    const problem = this.replace(new Map([...this.stakes, [bet, (this.stakes.get(bet) ?? 0) + added]]));
    // A full area can still be selected by a tap.
    if (this.stakes.has(bet)) this.selected = bet;
    return problem && { ...problem, bet };
  }

  double(only?: string): Problem | undefined {
    return this.replace(
      new Map([...this.stakes].map(([bet, stake]) => [bet, bet === (only ?? bet) ? 2 * stake : stake])),
    );
  }

  remove(only?: string): Problem | undefined {
    this.#take(new Map([...this.stakes].filter(([bet]) => bet !== (only ?? bet))));
    return undefined;
  }

  /** Takes all of the stakes or none. */
  replace(stakes: Stakes): Problem | undefined {
    for (const [bet, stake] of stakes) {
      const limit = this.#terms.bets[bet];
      const barred = opposites.some((pair) => pair.includes(bet) && pair.every((each) => stakes.has(each)));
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
