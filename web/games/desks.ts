import type { Desk } from "../dealer/desk.ts";
import { baccaratDesk } from "./baccarat/desk/desk.ts";
import { diceDesk } from "./dice52/desk/desk.ts";

/** The part in the dealer's console of each game at which a person can deal. */
export const desks: Record<string, () => Desk> = {
  baccarat: baccaratDesk,
  dice52: diceDesk,
};
