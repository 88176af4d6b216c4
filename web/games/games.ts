import type { Listing } from "../wire.ts";
import { baccarat } from "./baccarat/baccarat.ts";
import { dice52 } from "./dice52/dice52.ts";
import type { Game } from "./game.ts";
import { solo } from "./solo/solo.ts";

/** Every game's pages, by the name that the server gives the game. */
export const games: Record<string, Game> = {
  baccarat,
  "solo-baccarat": solo,
  dice52,
};

export const titleOf = (listing: Listing): string => listing.name || games[listing.game]?.title(listing) || listing.id;
