import { odds } from "../../locales/format.ts";
import type { TableOf } from "../../model/table.ts";
import type { DiceRules, DiceView, Table } from "../../wire.ts";
import { text } from "./locales/text.ts";

/** A table that is known to be a Dice52 table. */
export type DiceTable = TableOf<DiceView, DiceRules>;

export const asDiceTable = (table: Table): DiceTable => table as DiceTable;

export const lastField = 52;
export const seatNumbers = [1, 2, 3, 4, 5, 6];

const pips = [1, 2, 3, 4, 5, 6];
export const doubles = pips.map((n) => `double-${n}`);
export const totals = [3, 4, 5, 6, 8, 9, 10, 11].map((n) => `total-${n}`);
export const whiteBets = [...pips.map((n) => `white-double-${n}`), "white-6", "white-8"];

/** Returns the number at the end of a bet's name: the field of odds-9, the pips of double-2 or the sum of total-6. */
export const numberOf = (bet: string): number => Number(/\d+$/.exec(bet)?.[0]);

export const isMain = (bet: string): boolean => bet === "base" || bet.startsWith("odds-");

export const totalOf = (thrown: number[]): number => thrown.reduce((sum, die) => sum + die, 0);

export const oddsFields = (rules: DiceRules): string[] =>
  Object.keys(rules.terms.board.pays)
    .filter(isMain)
    .sort((a, b) => numberOf(a) - numberOf(b));

export function paysOf({ terms }: DiceRules, bet: string): string {
  return odds((bet === "seven" ? terms.board.ladder[0] : terms.board.pays[bet]) ?? "0:1");
}

export function winsOn(bet: string, thrown: number[]): boolean {
  if (bet.includes("double")) return thrown.length === 2 && thrown.every((die) => die === numberOf(bet));
  return totalOf(thrown) === (bet === "seven" ? 7 : numberOf(bet));
}

export function betName(bet: string): string {
  const names = text().bets;
  if (bet === "base" || bet === "seven" || bet === "bonus" || bet === "ladder") return names[bet];
  let nameOf = names.total;
  if (bet.includes("odds")) nameOf = names.odds;
  else if (bet.includes("double")) nameOf = names.double;
  const name = nameOf(numberOf(bet));
  return bet.startsWith("white") ? names.white(name) : name;
}
