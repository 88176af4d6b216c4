// A good road is a pattern at the end of the Big Road that some players like to bet on. It changes no odds.

import { type Round, type Streak, streaksOf } from "./roads.ts";

/** Each test takes the lengths of the streaks, newest first. Ties are left out. */
const tests = {
  longStreak: ([latest = 0]: number[]): boolean => latest >= 4,
  pingPong: (lengths: number[]): boolean => startsWith(lengths, [1, 1, 1, 1]),
  doublePingPong: (lengths: number[]): boolean => startsWith(lengths, [2, 2, 2, 2]),
  oneAndTwo: (lengths: number[]): boolean => startsWith(lengths, [2, 1, 2, 1]),
  // Every second streak belongs to the side that won last.
  alwaysJumps: (lengths: number[]): boolean => [0, 2, 4].every((i) => lengths[i] === 1),
  alwaysSticks: (lengths: number[]): boolean => lengths[0] === 1 && [2, 4].every((i) => (lengths[i] ?? 0) >= 2),
};

export type Pattern = keyof typeof tests;
export const patterns = Object.keys(tests) as Pattern[];

/** The Banker form of each pattern. */
export const examples: Record<Pattern, string> = {
  longStreak: "BBBB",
  pingPong: "BPBP",
  doublePingPong: "BBPPBBPP",
  oneAndTwo: "BPPBPP",
  alwaysJumps: "BPPBPPB",
  alwaysSticks: "BBPBBPB",
};

export interface GoodRoad {
  pattern: Pattern;
  /** The side whose form it is, which is the one that starts the pattern. */
  side: Streak["side"];
}

const startsWith = (lengths: number[], wanted: number[]): boolean => wanted.every((length, i) => lengths[i] === length);

/** Returns the patterns that a shoe's results end in. */
export function goodRoads(rounds: Round[]): GoodRoad[] {
  const streaks = streaksOf(rounds).toReversed();
  const lengths = streaks.map((streak) => streak.length);
  return patterns.flatMap((pattern) => {
    const first = streaks[streaksIn(examples[pattern]) - 1];
    return first && tests[pattern](lengths) ? [{ pattern, side: first.side }] : [];
  });
}

const streaksIn = (example: string): number => example.match(/P+|B+/g)?.length ?? 0;
