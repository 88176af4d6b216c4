// What a solo table's model means for the screen.

import type { Cents } from "../../locales/format.ts";
import { cents } from "../../locales/format.ts";
import type { Stakes } from "../../model/stakes.ts";
import type { SoloRound, SoloView } from "../../wire.ts";

export const stakesOf = (round: SoloRound | undefined): Stakes =>
  new Map<string, Cents>(round?.bets.map(({ bet, stake }) => [bet, cents(stake)]));

/**
 * Returns the round whose cards lie on the felt. The latest stays there, also for a player who left before they saw it,
 * until they start on the next one or shuffle. `clearedRound` is the number of the last round that they have cleared.
 */
export function roundOnFelt({ latest: { round }, shoe }: SoloView, clearedRound: number): SoloRound | undefined {
  if (!round || round.number === clearedRound) return undefined;
  // After a shoe's last round, the next shoe is in already.
  return shoe.number === round.shoe + (round.ended_shoe ? 1 : 0) ? round : undefined;
}

/**
 * Says what Shuffle should do. After the cut card the next shoe is in already, with any seed of the player's in it. A
 * real shuffle would throw that shoe away unplayed.
 */
export function shuffleMeans(view: SoloView, onFelt: SoloRound | undefined): "shuffle" | "show-new-shoe" | "keep-seed" {
  if (view.roads.length > 0 || view.shoe.next_player_seed) return "shuffle";
  if (onFelt?.ended_shoe) return "show-new-shoe";
  return view.shoe.player_seed ? "keep-seed" : "shuffle";
}
