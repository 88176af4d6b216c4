import { type Cents, cents, decimal } from "../locales/format.ts";

/** An amount for each of some bets. */
export type Stakes = Map<string, Cents>;

/** Writes stakes as the API reads them. */
export const written = (stakes: Stakes): Record<string, string> =>
  Object.fromEntries([...stakes].map(([bet, amount]) => [bet, decimal(amount)]));

/** Returns the stakes that the server has confirmed, with those on top that it has not answered yet. */
export function withPending(confirmed: Record<string, string>, pending: Iterable<Stakes>): Stakes {
  const stakes = new Map(Object.entries(confirmed).map(([bet, amount]) => [bet, cents(amount)]));
  for (const [bet, amount] of [...pending].flatMap((each) => [...each]))
    stakes.set(bet, (stakes.get(bet) ?? 0) + amount);
  return stakes;
}
