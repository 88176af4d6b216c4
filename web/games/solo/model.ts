// What a solo table's model means for the screen.

import { type Cents, cents } from "../../locales/format.ts";
import type { Stakes } from "../../model/stakes.ts";
import type { SoloRound, SoloView } from "../../wire.ts";

export const stakesOf = (round: SoloRound | undefined): Stakes =>
  new Map<string, Cents>(round?.bets.map(({ bet, stake }) => [bet, cents(stake)]));

/**
 * Returns the round whose cards lie on the felt. The latest round stays there until the player shuffles or
 * starts to bet on the next, so a player who left during the deal sees it on their return.
 * `clearedRound` is the number of the last round that they have cleared.
 */
export function roundOnFelt({ latest: { round }, shoe }: SoloView, clearedRound: number): SoloRound | undefined {
  if (!round || round.number === clearedRound) return undefined;
  // After a shoe's last round, the view already has the next shoe.
  return shoe.number === round.shoe + (round.ended_shoe ? 1 : 0) ? round : undefined;
}

/**
 * Says what Shuffle should do. After a shoe's last round, the server has already shuffled the next shoe, with the
 * player's seed if they gave one. Shuffling again would discard that shoe unplayed, so the button then only plays the
 * animation ("show-new-shoe"), or says that the shoe is kept ("keep-seed").
 */
export function shuffleAction(
  view: SoloView,
  onFelt: SoloRound | undefined,
): "shuffle" | "show-new-shoe" | "keep-seed" {
  if (view.roads.length > 0 || view.shoe.next_player_seed) return "shuffle";
  if (onFelt?.ended_shoe) return "show-new-shoe";
  return view.shoe.player_seed ? "keep-seed" : "shuffle";
}
