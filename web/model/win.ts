// What a player is told of the bets that have just been settled.

import { type Cents, cents, sum } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { SettledBet } from "../wire.ts";

export interface Win {
  returned: Cents;
  /** What the Win meter shows, which is nothing where stakes only went back. */
  metered: Cents;
  /** Only a round that leaves the player better off is celebrated. */
  isGain: boolean;
  title: string;
}

export function winOf(bets: SettledBet[]): Win {
  const returned = sum(bets.map((bet) => cents(bet.returned)));
  const isGain = returned > sum(bets.map((bet) => cents(bet.stake)));
  const anyWon = bets.some((bet) => cents(bet.returned) > cents(bet.stake));
  const title = isGain ? words().youWin : anyWon ? words().payout : words().returned;
  return { returned, metered: anyWon ? returned : 0, isGain, title };
}
