import type { Game } from "../shell/game.ts";
import { baccarat } from "./baccarat/baccarat.ts";
import { dice52 } from "./dice52/dice52.ts";
import { solo } from "./solo/solo.ts";

/** Every game's pages, by the name that the server gives the game. */
export const games: Record<string, Game> = {
  baccarat,
  "solo-baccarat": solo,
  dice52,
};
