// A commitment proves something only to someone who had it before betting, so the browser keeps its own note of them.

import { serverNow } from "../clock.ts";
import { keep, kept } from "../storage.ts";

const key = "sabot.commitments";
const mostKept = 500;

type Sighting = [commitment: string, at: number];

let lastNoted = "";

export function noteCommitments(commitments: string[]): void {
  if (commitments.join() === lastNoted) return;
  lastNoted = commitments.join();
  const fresh = commitments.filter((commitment) => firstSeen(commitment) === undefined);
  keep(key, [...kept<Sighting[]>(key, []), ...fresh.map((commitment) => [commitment, serverNow()])].slice(-mostKept));
}

/** Returns when this browser was first shown a commitment, by the server's clock. */
export const firstSeen = (commitment: string): number | undefined =>
  kept<Sighting[]>(key, []).find(([seen]) => seen === commitment)?.[1];
