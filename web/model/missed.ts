// Works out what a player missed at a table while the page was disconnected, closed, or showing something else.

import { type Cents, cents, sum } from "../locales/format.ts";
import type { PlayedRound, SettledBet, Table } from "../wire.ts";
import { roundNumber } from "./round.ts";
import type { CommonOwnState, TableModel } from "./table.ts";
import { winOf } from "./win.ts";

/** How far the player has followed a table. */
export interface Bookmark {
  round: string;
  /** The bets of that round whose outcome they have been shown. */
  settled: SettledBet[];
  /** When the last snapshot was taken. Whatever had ended by then has been reported already. */
  snapshotAt: number;
  /** When the page last heard from the server, by the server's clock. */
  heardAt: number;
}

export interface Missed {
  /** The lines of history that the player has not seen, newest first. */
  lines: PlayedRound[];
  /** Whether they have also missed bets that the current round decided before its end. */
  hasUnfinished: boolean;
  /** What all of it added to the player's money. It is negative for a loss. */
  net: Cents;
}

export function bookmarkOf({ table, own, settlement }: TableModel, heardAt: number): Bookmark {
  // If a round's settlement has not arrived, the own state still names that round even though the table has moved on.
  const isOpen = Object.keys(own.you?.bets ?? {}).length > 0 && settlement?.round !== own.round;
  const round = isOpen ? own.round : table.round;
  return {
    round,
    settled: settlement?.round === round ? settlement.bets : [],
    snapshotAt: Date.parse(table.now),
    heardAt,
  };
}

export function netOf(bets: SettledBet[]): Cents {
  const { staked, returned } = winOf(bets);
  return returned - staked;
}

/** A line of history can also list an event that moved no money, such as a step up Dice52's ladder. */
const countWithMoney = (bets: SettledBet[]): number =>
  bets.filter((bet) => cents(bet.stake) || cents(bet.returned)).length;

/** Returns what was decided for the player between a bookmark and a snapshot, or undefined if nothing was. */
export function missedSince(mark: Bookmark, snapshot: Table, history: PlayedRound[]): Missed | undefined {
  const isNew = (line: PlayedRound): boolean => {
    const at = Date.parse(line.ended_at);
    if (line.table !== snapshot.id || at <= mark.snapshotAt || at > Date.parse(snapshot.now)) return false;
    if (line.correction) return at > mark.heardAt;
    if (line.round === mark.round) return countWithMoney(line.bets) > countWithMoney(mark.settled);
    return roundNumber(line.round) > roundNumber(mark.round);
  };
  const lines = history.filter(isNew);
  const nets = lines.map((line) => {
    const seen = line.round === mark.round && !line.correction ? netOf(mark.settled) : 0;
    return cents(line.returned) - cents(line.staked) - seen;
  });
  const unfinished = decidedInUnfinishedRound(mark, snapshot, history);
  if (lines.length === 0 && unfinished.length === 0) return undefined;
  return { lines, hasUnfinished: unfinished.length > 0, net: sum(nets) + netOf(unfinished) };
}

/** A round can decide some bets before it ends, and those are not in the history yet. */
function decidedInUnfinishedRound(mark: Bookmark, snapshot: Table, history: PlayedRound[]): SettledBet[] {
  const hasEnded = history.some(
    (line) => line.round === snapshot.round && Date.parse(line.ended_at) <= Date.parse(snapshot.now),
  );
  const decided = (snapshot.you as CommonOwnState | undefined)?.settled ?? [];
  return hasEnded ? [] : decided.slice(mark.round === snapshot.round ? mark.settled.length : 0);
}
