import { words } from "../locales/words.ts";
import type { FloorStatus } from "../wire.ts";

/** Says why play is not going on, if it is not. */
export function haltOf({ held, dealer_away, paused, pause_reason }: FloorStatus): string {
  const text = words().floor;
  if (held) return text.held;
  if (dealer_away) return text.away;
  return paused ? `${text.paused}: ${pause_reason}` : "";
}
