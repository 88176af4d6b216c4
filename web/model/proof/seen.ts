// A commitment proves something only to someone who had it before betting, so the browser keeps its own note of them.

import { serverNow } from "../clock.ts";
import { keep, kept } from "../storage.ts";

const key = "sabot.commitments";
const mostKept = 500;

/** What fixes the shoe or series in play. */
interface Promised {
  commitment: string;
  playerSeed: string;
}

/** When, by the server's clock, this browser was first shown it as the one in play. */
type Sighting = Promised & { at: number };

let lastNoted = "";

export function noteSighting(promised: Promised): void {
  if (promised.commitment === lastNoted) return;
  lastNoted = promised.commitment;
  if (!firstSeen(promised.commitment))
    keep(key, [...kept<Sighting[]>(key, []), { ...promised, at: serverNow() }].slice(-mostKept));
}

export const firstSeen = (commitment: string): Sighting | undefined =>
  kept<Sighting[]>(key, []).find((sighting) => sighting.commitment === commitment);
