import { expect, test } from "@playwright/test";
import { arrange } from "../../web/games/baccarat/arrangement.ts";
import { furtherBets, otherBets, pairBets } from "../../web/games/baccarat/bets.ts";

test("the usual bets lie where they always do, at any width", () => {
  for (const perRow of [4, 8]) {
    expect(arrange([...otherBets, ...pairBets], true, perRow)).toEqual({ above: pairBets, below: otherBets, more: [] });
  }
});

test("every bet of any offer gets one place, no row overflows, and a row is used at every width or at none", () => {
  const all = [...pairBets, ...otherBets, ...furtherBets, "own-a", "own-b", "egalite-3"];
  for (let choice = 0; choice < 2 ** all.length; choice += 4999) {
    const bets = all.filter((_, i) => (choice >> i) & 1);
    const hasEgalite = choice % 2 === 1;
    const usedRows = new Set();
    for (const perRow of [4, 5, 8]) {
      const { above, below, more } = arrange(bets, hasEgalite, perRow);
      const handles = Number(hasEgalite) + Number(more.length > 0);
      const isUsualRow = below.every((bet) => otherBets.includes(bet));
      const fits = above.length <= perRow && (below.length + handles <= perRow || isUsualRow);
      const placed = [...above, ...below, ...more].sort();
      if (!fits || String(placed) !== String(bets.toSorted()))
        throw new Error(`${bets}: ${above} / ${below} / ${more}`);
      usedRows.add(`${above.length > 0} ${below.length + handles > 0}`);
    }
    expect(usedRows.size, String(bets)).toBe(1);
  }
});
