// Describes a table's status for people: who deals, and why play has stopped. `floor` is the part of a listing that
// supervisors control, such as a pause or a hold.

import { words } from "../locales/words.ts";
import type { Correction, FloorStatus, Listing, Problem } from "../wire.ts";

/** Returns a sentence that says why play has stopped, or "" if it has not. */
export function haltMessage({ floor, set_aside, closes_at }: Listing): string {
  const { held, dealer_away, paused, pause_reason } = floor;
  const text = words().floor;
  if (set_aside) return words().refusals.table_set_aside;
  if (floor.closed) return words().refusals.table_closed;
  if (held) return text.held;
  if (dealer_away) return text.away;
  if (paused) return `${text.paused}: ${pause_reason}`;
  if (floor.no_video && closes_at) return words().refusals.video_required;
  return floor.closing ? text.closing : "";
}

/** Returns a short label for the lobby that says why no round is coming, or "" if one is. */
export function lobbyHaltLabel({ closes_at, dealer, floor, set_aside }: Listing): string {
  if (set_aside) return words().floor.setAside;
  if (floor.closing) return words().floor.closingSoon;
  if (floor.no_video && dealer) return words().floor.noVideo;
  return floor.paused && !closes_at ? words().floor.paused : "";
}

/** Returns the correction that was made since the table was last shown, if any. */
export const newCorrection = ({ floor }: Listing, before: Listing | undefined): FloorStatus["corrected"] =>
  before && floor.corrected?.at !== before.floor.corrected?.at ? floor.corrected : undefined;

export const correctionName = ({ change }: Correction): string =>
  change?.kind ? words().floor.remedies[change.kind] : words().floor.correction;

/** Reports whether a round can be expected: the table is automatic, betting is open, or a dealer is present. */
export const isStaffed = ({ automatic, closes_at, dealer, floor }: Listing): boolean =>
  automatic || Boolean(closes_at) || (Boolean(dealer) && !floor.dealer_away);

/**
 * Makes a `betting_closed` refusal more specific if the table is closed, paused or has no dealer. Its usual text, "Wait for the
 * next round", would mislead there.
 */
export function withClosureCause(problem: Problem | undefined, table: Listing | undefined): Problem | undefined {
  if (problem?.code !== "betting_closed" || !table) return problem;
  if (table.floor.closed) return { ...problem, code: "table_closed" };
  if (table.floor.paused) return { ...problem, code: "table_paused" };
  return isStaffed(table) ? problem : { ...problem, code: "no_dealer" };
}

export const dealerLabel = (listing: Listing): string =>
  listing.automatic ? words().automaticDealer : listing.dealer || words().noDealer;
