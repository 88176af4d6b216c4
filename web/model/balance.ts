import { type Cents, cents } from "../locales/format.ts";
import type { Balance } from "../wire.ts";
import { Signal } from "./signal.ts";

/**
 * How long a reading waits, in milliseconds, if versions are missing before it. Tables send their news independently,
 * so the missing one may be another table's payout, which this reading would give away.
 */
const gapWait = 500;

interface Reading {
  version: number;
  amount: Cents;
  /** Whether the table that sent it has shown what caused it. */
  isExplained: boolean;
  hasWaited: boolean;
}

/**
 * The balance that the page shows. It leaves out each change until its table has shown the cause, and still follows the
 * other tables. For example, while one table turns the cards of a win, a bet at another lowers the balance at once.
 */
export class ShownBalance {
  readonly amount: Signal<Cents>;
  /** The newest reading that has no hidden change before it. */
  #base: Pick<Reading, "version" | "amount">;
  /** The readings after the base, oldest first. */
  readonly #later: Reading[] = [];

  readonly #afterGapWait: (action: () => void) => void;

  constructor(first: Balance, afterGapWait = (action: () => void): unknown => setTimeout(action, gapWait)) {
    this.#afterGapWait = afterGapWait;
    this.#base = { version: first.version, amount: cents(first.amount) };
    this.amount = new Signal(this.#base.amount);
  }

  /** Notes a reading, and returns the function that lets its change be shown. */
  hold({ amount, version }: Balance): () => void {
    if (version <= this.#base.version || this.#later.some((known) => known.version === version)) return () => undefined;
    const reading = { version, amount: cents(amount), isExplained: false, hasWaited: false };
    this.#later.push(reading);
    this.#later.sort((a, b) => a.version - b.version);
    this.#afterGapWait(() => {
      reading.hasWaited = true;
      this.#update();
    });
    return () => {
      reading.isExplained = true;
      this.#update();
    };
  }

  /** Notes a reading that no table on the screen has caused. */
  take(balance: Balance): void {
    this.hold(balance)();
  }

  #update(): void {
    const isShown = (reading: Reading, before: Pick<Reading, "version">): boolean =>
      reading.isExplained && (reading.hasWaited || reading.version === before.version + 1);
    while (this.#later[0] && isShown(this.#later[0], this.#base)) this.#base = this.#later.shift() ?? this.#base;
    let total = this.#base.amount;
    for (const [i, reading] of this.#later.entries()) {
      const before = this.#later[i - 1] ?? this.#base;
      if (isShown(reading, before)) total += reading.amount - before.amount;
    }
    // The player can stake a win that is still hidden. The sum is then below zero until the win is shown.
    total = Math.max(0, total);
    if (total !== this.amount.value) this.amount.value = total;
  }
}
