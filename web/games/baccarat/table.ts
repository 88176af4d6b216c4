import { chipsFor } from "../../kit/chip.ts";
import { type Cents, cents } from "../../locales/format.ts";
import { language } from "../../locales/language.ts";
import type { TableOf } from "../../model/table.ts";
import { explain } from "../../net/api.ts";
import type { Line, LiveRules, LiveTerms, LiveView, Problem, PuntoBetTerms, Table } from "../../wire.ts";
import { builtInBets, egalites, oppositeBets } from "./bets.ts";
import { text } from "./locales/text.ts";

/** A table that is known to be a baccarat table. */
export type LiveTable = TableOf<LiveView, LiveRules>;

export const asLiveTable = (table: Table): LiveTable => table as LiveTable;

/** What the live and the solo table's rules have in common. */
export interface BetRules {
  terms: Pick<LiveTerms, "bets" | "banker_pays" | "opposite_bets"> & Partial<Pick<LiveTerms, "side_bets_until_round">>;
  returns: Record<string, number>;
}

/** What a house calls a bet, by language. */
export type Names = Record<string, string>;

/** Looks a bet up. A house can name its own as it likes, even "constructor", so inherited properties must not count. */
export const lookUp = <Value>(byBet: Record<string, Value> | undefined, bet: string): Value | undefined =>
  byBet && Object.hasOwn(byBet, bet) ? byBet[bet] : undefined;

export const termsOf = (rules: BetRules, bet: string): PuntoBetTerms | undefined => lookUp(rules.terms.bets, bet);

export const linesOf = (rules: BetRules, bet: string): Line[] => termsOf(rules, bet)?.lines ?? [];

/** Filters a list of bets to those that the table offers. Without a list, it returns them all, the house's own last. */
export function offered(rules: BetRules, bets?: string[]): string[] {
  const candidates = bets ?? new Set([...builtInBets, ...Object.keys(rules.terms.bets)]);
  return [...candidates].filter((bet) => termsOf(rules, bet));
}

/** Returns the house's name for a bet if it has given any, or else the usual one. Without either, it spells out the id. */
export function betName(bet: string, names: Names = {}): string {
  const usual = egalites.includes(bet) ? `${text().egalite} ${egalites.indexOf(bet)}` : lookUp(text().bets, bet);
  const spelt = bet.charAt(0).toUpperCase() + bet.slice(1).replaceAll(/[-_]/g, " ");
  return names[language()] ?? names.en ?? usual ?? Object.values(names)[0] ?? spelt;
}

export const nameAt = (rules: BetRules, bet: string): string => betName(bet, termsOf(rules, bet)?.name);

/** Reports whether a bet is an Egalité that the house has not redefined or renamed. */
export function isPlainEgalite(rules: BetRules, bet: string): boolean {
  const [line, ...further] = linesOf(rules, bet);
  const { winner, player_total, ...otherConditions } = line?.when ?? {};
  const isTieAtItsTotal = String(winner) === "tie" && bet === `egalite-${player_total}`;
  return isTieAtItsTotal && further.length + Object.keys(otherConditions).length === 0 && !termsOf(rules, bet)?.name;
}

/** Returns the values of the chips that a table's rack offers, chosen to suit its limits. */
export function rackChips(rules: BetRules): Cents[] {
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
  // Once a house has removed a bet of its own, the server calls it unknown. To a player, it is no longer offered.
  const code = problem.code === "unknown_bet" ? "bet_not_offered" : problem.code;
  const opposite = text().opposite_bets(pair.map((bet) => betName(bet)));
  return explain({ ...problem, code }, { ...text().refusals, ...more, opposite_bets: opposite });
}
