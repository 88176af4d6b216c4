import { chipsFor } from "../../kit/chip.ts";
import { type Cents, cents, odds } from "../../locales/format.ts";
import type { TableOf } from "../../model/table.ts";
import { explain } from "../../net/api.ts";
import type { LiveRules, LiveTerms, LiveView, Problem, Table } from "../../wire.ts";
import { egalites, mainBets, oppositeBets, otherBets, pairBets } from "./bets.ts";
import { text } from "./locales/text.ts";

/** A table that is known to be a baccarat table. */
export type LiveTable = TableOf<LiveView, LiveRules>;

export const asLiveTable = (table: Table): LiveTable => table as LiveTable;

/** What the live and the solo table's rules have in common. */
export interface BetRules {
  terms: Pick<LiveTerms, "bets" | "banker_pays" | "opposite_bets"> & Partial<Pick<LiveTerms, "side_bets_until_round">>;
  returns: Record<string, number>;
}

/** Filters a list of bets to those that the table offers. By default, it starts from all bets. */
export const offered = (rules: BetRules, bets = [...mainBets, ...pairBets, ...otherBets, ...egalites]): string[] =>
  bets.filter((bet) => bet in rules.terms.bets);

export function betName(bet: string): string {
  const names: Record<string, string> = text().bets;
  return names[bet] ?? `${text().egalite} ${egalites.indexOf(bet)}`;
}

export const paysOf = (rules: BetRules, bet: string): string => odds(rules.terms.bets[bet]?.pays ?? "0:1");

/**
 * Returns the odds for a Banker win with 6 at a no-commission table, where they are halved. Elsewhere it returns
 * undefined.
 */
export function paysOnSix(rules: BetRules): string | undefined {
  const [wins, staked] = rules.terms.bets.banker?.pays.split(":") ?? [];
  return wins && rules.terms.banker_pays === "half-on-six" ? odds(`${Number(wins) / 2}:${staked}`) : undefined;
}

/** Returns the chips that suit a table's limits. */
export function chipsOf(rules: BetRules): Cents[] {
  const limits = Object.values(rules.terms.bets);
  // A bet with long odds can have a single allowed stake, such as 113.63. That makes a poor chip, so such bets are left
  // out.
  const withRange = limits.filter(({ min, max }) => min !== max);
  const ranges = withRange.length > 0 ? withRange : limits;
  const least = Math.min(...ranges.map(({ min }) => cents(min)));
  const most = Math.max(...ranges.map(({ max }) => cents(max)));
  return chipsFor(least, most);
}

/** Returns the text for a refused bet, in the current language. */
export function explainRefusal(problem: Problem, more: Record<string, string> = {}): string {
  const pair = oppositeBets.find((bets) => bets.includes(problem.bet ?? "")) ?? [];
  return explain(problem, { ...text().refusals, ...more, opposite_bets: text().opposite_bets(pair.map(betName)) });
}
