import { type Cents, cents, wireAmount } from "../locales/format.ts";

/** The amount staked on each bet, by the bet's name. */
export type Stakes = Map<string, Cents>;

/** Formats stakes for the API, such as `{ banker: "10.00" }`. */
export const wireStakes = (stakes: Stakes): Record<string, string> =>
  Object.fromEntries([...stakes].map(([bet, amount]) => [bet, wireAmount(amount)]));

/** Adds the stakes that the server has not answered yet to those that it has confirmed. */
export function withPending(confirmed: Record<string, string>, pending: Iterable<Stakes>): Stakes {
  const stakes = new Map(Object.entries(confirmed).map(([bet, amount]) => [bet, cents(amount)]));
  for (const chips of pending) {
    for (const [bet, amount] of chips) stakes.set(bet, (stakes.get(bet) ?? 0) + amount);
  }
  return stakes;
}
