import { millisecondsUntil } from "../../model/clock.ts";
import { loadStored, store } from "../../model/storage.ts";
import type { SoloBonus } from "../../wire.ts";

const key = "sabot.jackpot-seen";
/** A jackpot is announced for this many milliseconds after it was won, and not later, even in another browser. */
const newsFor = 10 * 60_000;

/** Records that this browser has shown a won jackpot. It returns true if the win is recent and was not shown before. */
export function markAsSeen({ level, picks }: SoloBonus): boolean {
  const wonAt = picks.at(-1)?.at;
  if (!level || !wonAt || loadStored(key, "") === wonAt) return false;
  store(key, wonAt);
  return -millisecondsUntil(wonAt) < newsFor;
}
