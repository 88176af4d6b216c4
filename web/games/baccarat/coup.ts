// The rules of the hand. The server deals by its own: these serve the check of a shoe, and the totals as cards turn.

export const sides = ["player", "banker"] as const;
export type Side = (typeof sides)[number];

/** Places run from 1 to 6, in the order of the deal. */
export const sideAt = (place: number): Side => (place % 2 ? "player" : "banker");

export const totalOf = (cards: string[]): number =>
  cards.reduce((sum, card) => sum + Math.max(0, " A23456789".indexOf(card.charAt(0))), 0) % 10;

/** For each of Banker's totals, the values of Player's third card on which Banker draws. */
const bankerDrawsOn = ["0123456789", "0123456789", "0123456789", "012345679", "234567", "4567", "67"];

/** Returns the hand that gets the next card, if the coup takes one. */
export function nextSide({ player, banker }: Record<Side, string[]>): Side | undefined {
  if (banker.length < 2) return player.length > banker.length ? "banker" : "player";
  if (banker.length > 2 || totalOf(player.slice(0, 2)) > 7 || totalOf(banker) > 7) return undefined;
  if (player.length > 2) {
    return bankerDrawsOn[totalOf(banker)]?.includes(String(totalOf(player.slice(2)))) ? "banker" : undefined;
  }
  return sides.find((side) => totalOf({ player, banker }[side]) <= 5);
}
