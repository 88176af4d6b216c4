// The player's chips on the felt, for every game.

import type { Cents } from "../locales/format.ts";
import type { Table } from "../wire.ts";
import { addStakes, type Stakes } from "./stakes.ts";
import { chipsInFlight, type TableModel } from "./table.ts";

/** What lies on the betting areas. Only `accepted` is staked for certain. */
export interface Chips {
  accepted: Stakes;
  unanswered: Stakes;
}

export const noChips: Chips = { accepted: new Map(), unanswered: new Map() };

/** Returns the stakes that the server has accepted, together with those that are on their way to it. */
export function chipsOf(model: TableModel<Pick<Table, "round" | "phase">, unknown>, accepted: Stakes): Chips {
  return { accepted, unanswered: addStakes(chipsInFlight(model).map((command) => command.chips)) };
}

/** Returns what a bet will hold if every unanswered chip is accepted. */
export const heldOn = ({ accepted, unanswered }: Chips, bet: string): Cents =>
  (accepted.get(bet) ?? 0) + (unanswered.get(bet) ?? 0);
