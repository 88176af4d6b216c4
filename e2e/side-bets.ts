// Settings with the further side bets, and with a house's own.

export const furtherBets = `player-bonus banker-bonus player-three-card-8 banker-three-card-7 lucky-6 lucky-7
  super-lucky-7 tiered-pair small-6 big-6`.split(/\s+/);

export const offering = (bets) => `offered_bets = ${JSON.stringify(bets)}\n`;

export const nineOverEight = `
[table.bets.nine-over-eight]
name = { en = "Nine over Eight", de = "Neun gegen Acht" }
lines = [
  { when = { winning_total = 9, margin = 1, cards = 6 }, pays = "100:1" },
  { when = { winning_total = 9, margin = 1 }, pays = "20:1" },
  { when = { winner = "tie", player_total = [8, 9] }, pays = "push" },
]
`;

const usualSideBets = "player-pair banker-pair either-pair perfect-pair big small super-6".split(" ");
const egalites = Array.from({ length: 10 }, (_, total) => `egalite-${total}`);
const ownBets = Array.from({ length: 16 }, (_, i) => `own-${String.fromCharCode(97 + i)}`);
const ownNames = ["Der außerordentlich glückliche Drache 88", "W".repeat(40), "金龙献瑞", "Ace"];

/** The offer of the default lobby's table with further side bets. */
export const popularOffer = `banker_pays = "push-on-three-card-7"
${offering(["player", "banker", "tie", "player-pair", "banker-pair", ...furtherBets])}`;

/** The most that a table can offer: every built-in bet, and sixteen of its own, some with the longest names. */
export const largestOffer =
  offering(["player", "banker", "tie", ...usualSideBets, ...egalites, ...furtherBets, ...ownBets]) +
  ownBets
    .map(
      (bet, i) => `
[table.bets.${bet}]
name = "${ownNames[i % ownNames.length]}"
lines = [
  { when = { player_total = ${i % 10}, banker_total = ${(i + 1) % 10}, cards = 6 }, pays = "125:1" },
  { when = { margin = [7, 8] }, pays = "1.5:1" },
]`,
    )
    .join("");
