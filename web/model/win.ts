// Sums up a player's settled bets, for the Win meter and the announcement.

import { type Cents, cents, sum } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { SettledBet } from "../wire.ts";

export interface Win {
  returned: Cents;
  /** What the Win meter shows: all that was returned if any bet won, and 0 if stakes were only refunded. */
  meterAmount: Cents;
  /** Whether more came back than was staked. Only such a round is celebrated. */
  isGain: boolean;
  title: string;
}

export function winOf(bets: SettledBet[]): Win {
  const returned = sum(bets.map((bet) => cents(bet.returned)));
  const isGain = returned > sum(bets.map((bet) => cents(bet.stake)));
  const anyWon = bets.some((bet) => cents(bet.returned) > cents(bet.stake));
  let title = words().returned;
  if (anyWon) title = words().payout;
  if (isGain) title = words().youWin;
  return { returned, meterAmount: anyWon ? returned : 0, isGain, title };
}
