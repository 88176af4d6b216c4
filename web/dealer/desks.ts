import type { Desk } from "./desk.ts";
import { baccaratDesk } from "./desks/baccarat/desk.ts";
import { diceDesk } from "./desks/dice52/desk.ts";

/** The desk of each game that a person can deal, by the name that the server gives the game. */
export const desks: Record<string, () => Desk> = {
  baccarat: baccaratDesk,
  dice52: diceDesk,
};
