import { type Cents, cents, decimal, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { bubble } from "./bubble.ts";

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

/** A chip that is worth more than an area takes at all places that area's maximum. This says so, once it lies there. */
export function tellIfCapped(area: Element | undefined, chip: Cents, placed: Cents): void {
  if (area && placed < chip) bubble(area, words().maximumPlaced(money(placed)));
}
