import { type Cents, cents, sum, wireAmount } from "../locales/format.ts";

/** The amount staked on each bet, by the bet's name. */
export type Stakes = Map<string, Cents>;

/** Formats stakes for the API, such as `{ banker: "10.00" }`. */
export const wireStakes = (stakes: Stakes): Record<string, string> =>
  Object.fromEntries([...stakes].map(([bet, amount]) => [bet, wireAmount(amount)]));

export const parseStakes = (written: Record<string, string> = {}): Stakes =>
  new Map(Object.entries(written).map(([bet, amount]) => [bet, cents(amount)]));

export const totalStake = (stakes: Stakes): Cents => sum([...stakes.values()]);

export function addStakes(all: Stakes[]): Stakes {
  const total: Stakes = new Map();
  for (const stakes of all) {
    for (const [bet, amount] of stakes) total.set(bet, (total.get(bet) ?? 0) + amount);
  }
  return total;
}
