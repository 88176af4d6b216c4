// Baccarat's built-in bets, in the order in which they lie on the felt.

export const mainBets = ["player", "tie", "banker"];
export const pairBets = ["player-pair", "perfect-pair", "either-pair", "banker-pair"];
export const otherBets = ["small", "super-6", "big"];
export const egalites = Array.from({ length: 10 }, (_, total) => `egalite-${total}`);
/** The bets whose short names and places the felt is designed for. */
export const usualBets = [...mainBets, ...pairBets, ...otherBets, ...egalites];
/** The other built-in side bets. If the felt has no room for all, the later ones in this list go into a drawer. */
export const furtherBets = [
  "player-bonus",
  "banker-bonus",
  "player-three-card-8",
  "banker-three-card-7",
  "lucky-6",
  "lucky-7",
  "super-lucky-7",
  "tiered-pair",
  "small-6",
  "big-6",
];
export const builtInBets = [...usualBets, ...furtherBets];

export const oppositeBets = [
  ["player", "banker"],
  ["big", "small"],
];
