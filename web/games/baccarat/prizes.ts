// Puts a bet's lines into words, for the felt and the help. A line is one condition under which the bet pays, with its
// odds. The server sends each bet's lines in the table's rules, so a house's own bets are described in the same way.

import { anyOf, odds } from "../../locales/format.ts";
import { locale } from "../../locales/language.ts";
import type { Conditions, Line } from "../../wire.ts";
import { sides } from "./coup.ts";
import { text } from "./locales/text.ts";
import { type BetRules, linesOf, termsOf } from "./table.ts";

const isPush = (line: Line): boolean => line.pays === "push";

function ratioOf(pays: string): number {
  const [wins, staked] = pays.split(":");
  return Number(wins) / Number(staked);
}

export const prizeOf = (line: Line): string => (isPush(line) ? text().push : odds(line.pays));

/** Returns a bet's odds, such as "8:1". For a side bet with several prizes it returns their range, such as "12–20:1". */
export function paysOf(rules: BetRules, bet: string): string {
  const highest = termsOf(rules, bet)?.pays ?? "0:1";
  const prizes = linesOf(rules, bet).flatMap((line) => (isPush(line) ? [] : line.pays));
  const [lowest = highest] = prizes.sort((a, b) => ratioOf(a) - ratioOf(b));
  if (bet === "banker" || lowest === highest) return odds(highest);
  return `${odds(highest.endsWith(":1") ? lowest.replace(/:1$/, "") : lowest)}–${odds(highest)}`;
}

/** At a table without a commission, one kind of Banker win pays less than 1:1. This returns the note that says so. */
export function exceptionOf(rules: BetRules, bet: string): string | undefined {
  const line = bet === "banker" ? linesOf(rules, bet).find(({ when }) => when.banker_total) : undefined;
  return line && (isPush(line) ? text().sevenIsPush : text().sixPays(odds(line.pays)));
}

const listed = (numbers: number[]): string => anyOf(numbers.toSorted().map(String));

/** Describes the winner, together with their total if the line names one. It returns the conditions that are left. */
function describeWinner(when: Conditions): [string | undefined, Conditions] {
  const { winner, ...rest } = when;
  const phrases = text().lines;
  const [side] = winner?.length === 1 ? winner : [];
  const key = side === "banker" ? "banker_total" : "player_total";
  const totals = rest[key];
  if (side && totals) {
    const phrase = phrases.resultWith[side as keyof typeof phrases.resultWith];
    return [phrase(listed(totals)), { ...rest, [key]: undefined }];
  }
  return [winner && anyOf(winner.map((each) => phrases.result[each as keyof typeof phrases.result])), rest];
}

/** Describes a condition that is true or false. It returns undefined if the line allows both values. */
function describeFlag(allowed: boolean[] | undefined, ifTrue: string, ifFalse: string): string | undefined {
  if (allowed?.length !== 1) return undefined;
  return allowed[0] ? ifTrue : ifFalse;
}

function pairKinds(kinds: string[]): string {
  const { anyPair, pairs } = text().lines;
  if (kinds.length === 2 && !kinds.includes("none")) return anyPair;
  return anyOf(kinds.map((kind) => pairs[kind as keyof typeof pairs]));
}

/** Says when a line holds, such as "Banker wins with 6, and Banker has 3 cards". */
export function describeLine(line: Line): string {
  const phrases = text().lines;
  const [winner, when] = describeWinner(line.when);
  const ofHands = sides.flatMap((side) => {
    const totals = when[`${side}_total`];
    const cards = when[`${side}_cards`];
    const pairs = when[`${side}_pair`];
    return [
      totals && phrases.total[side](listed(totals)),
      cards && phrases.handCards[side](listed(cards)),
      pairs && phrases.opensWith[side](pairKinds(pairs)),
    ];
  });
  const clauses = [
    winner,
    when.winning_total && phrases.winningTotal(listed(when.winning_total)),
    ...ofHands,
    when.margin && phrases.margin(listed(when.margin)),
    when.cards && phrases.cards(listed(when.cards)),
    describeFlag(when.natural, phrases.natural, phrases.noNatural),
    describeFlag(when.pairs_match, phrases.pairsMatch, phrases.noPairsMatch),
  ];
  const sentence = clauses.filter(Boolean).join(phrases.and) || phrases.anyRound;
  return sentence.charAt(0).toLocaleUpperCase(locale()) + sentence.slice(1);
}
