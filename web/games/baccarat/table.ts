import { odds } from "../../locales/format.ts";
import type { LiveRules, LiveView, Table } from "../../wire.ts";
import { text } from "./locales/text.ts";

/** A table that is known to be a baccarat table. */
export type LiveTable = Omit<Table, "view" | "rules"> & { view: LiveView; rules: LiveRules };

export const live = (table: Table): LiveTable => table as LiveTable;

export const sides = ["player", "banker"] as const;
export type Side = (typeof sides)[number];

export const mainBets = ["player", "tie", "banker"];
export const pairBets = ["player-pair", "perfect-pair", "either-pair", "banker-pair"];
export const otherBets = ["small", "super-6", "big"];
export const opposites = [
  ["player", "banker"],
  ["big", "small"],
];
export const egalites = Array.from({ length: 10 }, (_, total) => `egalite-${total}`);

/** Returns those of the bets that the table offers. */
export const offered = (rules: LiveRules, bets = [...mainBets, ...pairBets, ...otherBets, ...egalites]): string[] =>
  bets.filter((bet) => bet in rules.terms.bets);

export function betName(bet: string): string {
  const names: Record<string, string> = text().bets;
  return names[bet] ?? `${text().egalite} ${egalites.indexOf(bet)}`;
}

export const paysOf = (rules: LiveRules, bet: string): string => odds(rules.terms.bets[bet]?.pays ?? "0:1");

/** Returns what Banker pays on a 6, at a table where that is half of the usual. */
export function paysOnSix(rules: LiveRules): string | undefined {
  const [wins, staked] = rules.terms.bets.banker?.pays.split(":") ?? [];
  return wins && rules.terms.banker_pays === "half-on-six" ? odds(`${Number(wins) / 2}:${staked}`) : undefined;
}
