import { Signal } from "../model/signal.ts";
import { loadStored, store } from "../model/storage.ts";
import type { NewTransaction, Problem, Transaction } from "../wire.ts";
import { localProblem, newId, Refused, request } from "./api.ts";

/** The server gives these statuses before it looks the payment's id up, so an earlier copy may still have been paid. */
const statusesBeforeLookup = [401, 429];

/** How a payment has ended. It was made unless there is a problem. */
interface Outcome {
  id: string;
  problem?: Problem;
}

/**
 * Sends the player's deposits and withdrawals. A payment keeps its idempotency key until its outcome is known, even if
 * the cashier is closed or the page is reloaded. Asking for the same payment meanwhile therefore cannot pay twice.
 */
export class Payments {
  /** The outcome that was learned last. */
  readonly outcome = new Signal<Outcome | undefined>(undefined);
  readonly #storageKey: string;
  readonly #resentIds = new Set<string>();
  #unconfirmed: NewTransaction[];

  constructor(playerId: number) {
    this.#storageKey = `sabot.payments.${playerId}`;
    this.#unconfirmed = loadStored<NewTransaction[]>(this.#storageKey, [], "sessionStorage");
  }

  /** The payments that have been sent, and that may or may not have been made. */
  get unconfirmed(): readonly NewTransaction[] {
    return this.#unconfirmed;
  }

  /**
   * Returns the payment to send for a type and an amount. It is a new one, unless it repeats one that is unconfirmed or the
   * one in `retried`.
   */
  paymentOf(type: NewTransaction["type"], amount: string, retried?: NewTransaction): NewTransaction {
    const earlier = [retried, ...this.#unconfirmed].find((each) => each?.type === type && each.amount === amount);
    if (earlier) this.#resentIds.add(earlier.id);
    return earlier ?? { id: newId(), type, amount };
  }

  /** Makes a payment, or throws `Refused`. The code is `outcome_unknown` if the payment may have been made. */
  async send(payment: NewTransaction): Promise<void> {
    this.#keep([...this.#unconfirmed.filter(({ id }) => id !== payment.id), payment]);
    try {
      await request<Transaction>("POST", "/me/transactions", payment);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!this.#provesNotMade(error.problem, payment)) throw new Refused(localProblem("outcome_unknown"));
      this.#end({ id: payment.id, problem: error.problem });
      throw error;
    }
    this.#end({ id: payment.id });
  }

  /** Confirms the payments that are in the server's list of transactions. */
  confirmListed(transactions: Transaction[]): void {
    for (const { id } of transactions) this.#end({ id });
  }

  #provesNotMade({ status }: Problem, { id }: NewTransaction): boolean {
    if (this.#resentIds.has(id) && statusesBeforeLookup.includes(status)) return false;
    return status >= 400 && status < 500;
  }

  #end(outcome: Outcome): void {
    if (!this.#unconfirmed.some(({ id }) => id === outcome.id)) return;
    this.#keep(this.#unconfirmed.filter(({ id }) => id !== outcome.id));
    this.#resentIds.delete(outcome.id);
    this.outcome.value = outcome;
  }

  #keep(unconfirmed: NewTransaction[]): void {
    this.#unconfirmed = unconfirmed;
    store(this.#storageKey, unconfirmed, "sessionStorage");
  }
}
