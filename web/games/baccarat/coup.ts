// Baccarat's totals and drawing rules. A coup is one deal of both hands. The server decides each round with its own
// copy of these rules. The pages use them only to check a shoe, and to show totals while the cards are turned.

export const sides = ["player", "banker"] as const;
export type Side = (typeof sides)[number];

/** Returns the hand that a place belongs to. Places are numbered 1 to 6 in dealing order, starting with Player. */
export const sideAt = (place: number): Side => (place % 2 ? "player" : "banker");

/** Ace to nine count their rank, and the other cards 0. */
const pointsOf = (card: string): number => [..."A23456789"].indexOf(card.charAt(0)) + 1;

export const totalOf = (cards: string[]): number => cards.reduce((sum, card) => sum + pointsOf(card), 0) % 10;

/** For each of Banker's totals, the values of Player's third card on which Banker draws. */
const bankerDrawsOn = ["0123456789", "0123456789", "0123456789", "012345679", "234567", "4567", "67"];

/** Returns the hand that gets the next card, or undefined if the coup is complete. */
export function nextSide({ player, banker }: Record<Side, string[]>): Side | undefined {
  if (banker.length < 2) return player.length > banker.length ? "banker" : "player";
  if (banker.length > 2 || totalOf(player.slice(0, 2)) > 7 || totalOf(banker) > 7) return undefined;
  if (player.length > 2) {
    const playersThird = String(totalOf(player.slice(2)));
    return bankerDrawsOn[totalOf(banker)]?.includes(playersThird) ? "banker" : undefined;
  }
  if (totalOf(player) <= 5) return "player";
  return totalOf(banker) <= 5 ? "banker" : undefined;
}
