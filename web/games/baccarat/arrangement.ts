// Decides where each side bet lies: in the row above the main bets, in the row below them, or in a drawer.

import { builtInBets, furtherBets, otherBets, pairBets } from "./bets.ts";

export interface Arrangement {
  above: string[];
  below: string[];
  /** The bets in the drawer "More". Its handle lies in the row below, like that of the Egalité drawer. */
  more: string[];
}

/** The number of areas that fit into a row on the narrowest screen. */
export const narrowRow = 4;

/**
 * Arranges some side bets in rows of up to `perRow` areas. The Egalité drawer's bets are not among them, but its handle
 * takes a place if `hasEgalite` is true. The usual bets keep their rows, and a house's own come before the further ones.
 */
export function arrange(bets: string[], hasEgalite: boolean, perRow: number): Arrangement {
  const pairs = pairBets.filter((bet) => bets.includes(bet));
  const others = otherBets.filter((bet) => bets.includes(bet));
  const own = bets.filter((bet) => !builtInBets.includes(bet));
  const rest = bets.filter((bet) => ![...pairs, ...others, ...own, ...furtherBets].includes(bet));
  const waiting = [...own, ...furtherBets.filter((bet) => bets.includes(bet)), ...rest];

  const takenBelow = others.length + (hasEgalite ? 1 : 0);
  const roomAbove = perRow - pairs.length;
  const roomBelow = perRow - takenBelow;
  // If the waiting bets do not all fit, they fill both rows, except for one place for the handle of the drawer "More".
  let above = roomAbove;
  let below = Math.max(roomBelow - 1, 0);
  if (waiting.length <= roomAbove + roomBelow) {
    // They all fit, so the rows are made about equally long. A few areas stay together in the upper row.
    const areas = pairs.length + takenBelow + waiting.length;
    const wantedAbove = takenBelow === 0 && areas <= narrowRow ? areas : Math.ceil(areas / 2);
    above = Math.min(Math.max(wantedAbove - pairs.length, 0), waiting.length);
    below = waiting.length - above;
  }
  return {
    above: bySide([...pairs, ...waiting.slice(0, above)]),
    below: bySide([...others, ...waiting.slice(above, above + below)]),
    more: waiting.slice(above + below),
  };
}

/** Puts Player's bets on the left and Banker's on the right, as the main bets lie. The two sides mirror each other. */
function bySide(bets: string[]): string[] {
  const players = bets.filter((bet) => bet.startsWith("player"));
  const bankers = bets.filter((bet) => bet.startsWith("banker"));
  const neutral = bets.filter((bet) => !players.includes(bet) && !bankers.includes(bet));
  return [...players, ...neutral, ...bankers.reverse()];
}
