import { chipsFor } from "../../kit/chip.ts";
import { type Cents, cents, odds } from "../../locales/format.ts";
import type { TableOf } from "../../model/table.ts";
import { explain } from "../../net/api.ts";
import type { LiveRules, LiveTerms, LiveView, Problem, Table } from "../../wire.ts";
import { text } from "./locales/text.ts";

/** A table that is known to be a baccarat table. */
export type LiveTable = TableOf<LiveView, LiveRules>;

export const live = (table: Table): LiveTable => table as LiveTable;

/** What the live and the solo table's rules have in common. */
export interface Offer {
  terms: Pick<LiveTerms, "bets" | "banker_pays" | "opposite_bets"> & Partial<Pick<LiveTerms, "side_bets_until_round">>;
  returns: Record<string, number>;
}

export const mainBets = ["player", "tie", "banker"];
export const pairBets = ["player-pair", "perfect-pair", "either-pair", "banker-pair"];
export const otherBets = ["small", "super-6", "big"];
export const opposites = [
  ["player", "banker"],
  ["big", "small"],
];
export const egalites = Array.from({ length: 10 }, (_, total) => `egalite-${total}`);

/** Returns those of the bets that the table offers. */
export const offered = (rules: Offer, bets = [...mainBets, ...pairBets, ...otherBets, ...egalites]): string[] =>
  bets.filter((bet) => bet in rules.terms.bets);

export function betName(bet: string): string {
  const names: Record<string, string> = text().bets;
  return names[bet] ?? `${text().egalite} ${egalites.indexOf(bet)}`;
}

export const paysOf = (rules: Offer, bet: string): string => odds(rules.terms.bets[bet]?.pays ?? "0:1");

/** Returns what Banker pays on a 6, at a table where that is half of the usual. */
export function paysOnSix(rules: Offer): string | undefined {
  const [wins, staked] = rules.terms.bets.banker?.pays.split(":") ?? [];
  return wins && rules.terms.banker_pays === "half-on-six" ? odds(`${Number(wins) / 2}:${staked}`) : undefined;
}

/** Returns the chips that suit a table's limits. */
export function chipsOf(rules: Offer): Cents[] {
  const limits = Object.values(rules.terms.bets);
  // Long odds can squeeze a bet's limits to one odd amount, which is no value for a chip.
  const ranges = limits.some(({ min, max }) => min !== max) ? limits.filter(({ min, max }) => min !== max) : limits;
  return chipsFor(Math.min(...ranges.map(({ min }) => cents(min))), Math.max(...ranges.map(({ max }) => cents(max))));
}

/** Puts a refused bet in the player's language. */
export function explainRefusal(problem: Problem, more: Record<string, string> = {}): string {
  const pair = opposites.find((bets) => bets.includes(problem.bet ?? "")) ?? [];
  return explain(problem, { ...text().refusals, ...more, opposite_bets: text().opposite_bets(pair.map(betName)) });
}
