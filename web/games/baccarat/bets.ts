// Baccarat's bets, in the order in which they lie on the felt.

export const mainBets = ["player", "tie", "banker"];
export const pairBets = ["player-pair", "perfect-pair", "either-pair", "banker-pair"];
export const otherBets = ["small", "super-6", "big"];
export const oppositeBets = [
  ["player", "banker"],
  ["big", "small"],
];
export const egalites = Array.from({ length: 10 }, (_, total) => `egalite-${total}`);
