import { words } from "../locales/words.ts";
import type { FloorStatus, Listing, Problem } from "../wire.ts";

/** Says why play is not going on, if it is not. */
export function haltOf({ floor, set_aside }: Listing): string {
  const { held, dealer_away, paused, pause_reason } = floor;
  const text = words().floor;
  if (set_aside) return words().refusals.table_set_aside;
  if (held) return text.held;
  if (dealer_away) return text.away;
  return paused ? `${text.paused}: ${pause_reason}` : "";
}

/** Says in a few words, for the lobby, why no round is coming, if none is. */
export function stopOf({ closes_at, floor, set_aside }: Listing): string {
  if (set_aside) return words().floor.setAside;
  return floor.paused && !closes_at ? words().floor.paused : "";
}

/** Returns the correction that was made since the table was last shown, if any. */
export const newCorrection = ({ floor }: Listing, before: Listing | undefined): FloorStatus["corrected"] =>
  before && floor.corrected?.at !== before.floor.corrected?.at ? floor.corrected : undefined;

export const isStaffed = ({ automatic, closes_at, dealer, floor }: Listing): boolean =>
  automatic || Boolean(closes_at) || (Boolean(dealer) && !floor.dealer_away);

/** "Wait for the next round" is no help at a table where none is coming. */
export function withCause(problem: Problem | undefined, table: Listing | undefined): Problem | undefined {
  if (problem?.code !== "betting_closed" || !table) return problem;
  if (table.floor.paused) return { ...problem, code: "table_paused" };
  return isStaffed(table) ? problem : { ...problem, code: "no_dealer" };
}

export const dealerOf = (listing: Listing): string =>
  listing.automatic ? words().automaticDealer : listing.dealer || words().noDealer;
