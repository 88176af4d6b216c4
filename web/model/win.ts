// Sums up a player's settled bets, for the Win meter and the announcement.

import { type Cents, cents, sum } from "../locales/format.ts";
import type { SettledBet, Table } from "../wire.ts";
import { roundNumber } from "./round.ts";
import type { CommonOwnState, TableModel } from "./table.ts";

export interface Win {
  staked: Cents;
  returned: Cents;
  /** Whether more came back than was staked. Only such a round counts as a win. */
  isGain: boolean;
}

export function winOf(bets: SettledBet[]): Win {
  const staked = sum(bets.map((bet) => cents(bet.stake)));
  const returned = sum(bets.map((bet) => cents(bet.returned)));
  return { staked, returned, isGain: returned > staked };
}

/** Returns all that came back from the bets if that is a win, and otherwise 0. */
export function wonAmount(bets: SettledBet[]): Cents {
  const { returned, isGain } = winOf(bets);
  return isGain ? returned : 0;
}

/**
 * Returns what the Win meter shows at a shared table: the win of the current round. That stays while the next round
 * takes bets, until the player places one.
 */
export function winMeter({ table, own, settlement }: TableModel<Omit<Table, "view" | "rules">, CommonOwnState>): Cents {
  if (!settlement) return 0;
  if (settlement.round === own.round && own.you?.settled?.length && own.round === table.round) {
    return wonAmount(settlement.bets);
  }
  const isRecent = roundNumber(table.round) - roundNumber(settlement.round) <= 1;
  const hasMovedOn = own.round === table.round && own.you?.can_undo;
  const isCorrected = table.floor.corrected?.round === settlement.round;
  return isRecent && table.phase === "betting" && !hasMovedOn && !isCorrected ? wonAmount(settlement.bets) : 0;
}
