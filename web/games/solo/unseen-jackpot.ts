import { millisecondsUntil } from "../../model/clock.ts";
import { loadStored, store } from "../../model/storage.ts";
import type { SoloBonus } from "../../wire.ts";

const key = "sabot.jackpot-seen";
/** A jackpot that was won longer ago than this many milliseconds is no news, even to a browser that never showed it. */
const newsFor = 10 * 60_000;

/** Notes that the player is being shown a jackpot that they have won. It returns false if they have been before. */
export function isFirstSight({ level, picks }: SoloBonus): boolean {
  const wonAt = picks.at(-1)?.at;
  if (!level || !wonAt || loadStored(key, "") === wonAt) return false;
  store(key, wonAt);
  return -millisecondsUntil(wonAt) < newsFor;
}
