import type { Desk } from "./desk.ts";
import { baccaratDesk } from "./desks/baccarat/desk.ts";
import { diceDesk } from "./desks/dice52/desk.ts";

/** The part in the dealer's console of each game at which a person can deal. */
export const desks: Record<string, () => Desk> = {
  baccarat: baccaratDesk,
  dice52: diceDesk,
};
