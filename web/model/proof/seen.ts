// A commitment proves something only to a player who saw it before betting. So the browser records when it first saw
// each one.

import { serverNow } from "../clock.ts";
import { loadStored, store } from "../storage.ts";

const key = "sabot.commitments";
const maxSightings = 500;

/** The two values that fix the order of the current shoe or dice series. */
interface CommittedDraws {
  commitment: string;
  playerSeed: string;
}

/** `at` is the server's time when this browser first saw the commitment in play. */
type Sighting = CommittedDraws & { at: number };

const recorded = new Set<string>();

export function recordSighting(committed: CommittedDraws): void {
  if (recorded.has(committed.commitment)) return;
  recorded.add(committed.commitment);
  if (firstSeen(committed.commitment)) return;
  const sightings = loadStored<Sighting[]>(key, []);
  sightings.push({ ...committed, at: serverNow() });
  store(key, sightings.slice(-maxSightings));
}

export const firstSeen = (commitment: string): Sighting | undefined =>
  loadStored<Sighting[]>(key, []).find((sighting) => sighting.commitment === commitment);
