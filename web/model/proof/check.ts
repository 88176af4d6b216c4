// Checks a shoe or a dice series against its disclosed seed. This mirrors the Go packages core/fair and records/proof,
// and both are tested against the same recorded cases.

import type { FairRecord, FairShownRound } from "../../wire.ts";
import { hex, hmac, sha256 } from "./sha256.ts";

/** Returns the next number from 0 to bound − 1. */
export type Draw = (bound: number) => number;

/** The first card or throw that differs from what the seed gives. An empty `shown` or `due` means no card. */
export interface Difference {
  round: string;
  shown: string;
  due: string;
}

/**
 * The result of a check: `checked` counts the cards or throws if all agree, and `differs` is the first that does not.
 * Both are missing if the record is malformed or the seed does not match the commitment.
 */
export interface Verdict {
  checked?: number;
  differs?: Difference;
}

/** Replays one game's rounds. `terms` is the part of the disclosure before the seed, such as "dice52". */
export type Checker = (terms: string, draw: Draw, rounds: FairShownRound[]) => Verdict;

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Returns the random numbers that a seed produces. Block n of the stream is HMAC-SHA256(seed, "playerSeed:n"). */
function randomStream(seed: Uint8Array, playerSeed: string): Draw {
  const unread: number[] = [];
  let blocks = 0;
  const nextWord = (): number => {
    if (unread.length === 0) {
      unread.push(...hmac(seed, utf8(`${playerSeed}:${blocks}`)));
      blocks++;
    }
    return unread.splice(0, 4).reduce((sum, byte) => sum * 256 + byte);
  };
  return (bound) => {
    for (;;) {
      const next = nextWord();
      // Numbers above the last whole multiple of the bound are skipped, so that every result is equally likely.
      if (next < 2 ** 32 - (2 ** 32 % bound)) return next % bound;
    }
  };
}

/**
 * Rejects records with which a table could choose its results after the bets without changing the seed. The rounds must
 * belong to one table and be in order. A private table must have no voided round, and a shared table no player's seed.
 */
function isWellFormed({ rounds, player_seed }: FairRecord, isPrivate: boolean): boolean {
  const ids = rounds.map(({ round }) => /^(.+)\.(0|[1-9]\d*)$/.exec(round));
  const isInOrder = ids.every((id, i) => {
    if (!id || id[1] !== ids[0]?.[1]) return false;
    return i === 0 || Number(id[2]) > Number(ids[i - 1]?.[2]);
  });
  if (!isInOrder) return false;
  return isPrivate ? !rounds.some((round) => round.void) : player_seed === "";
}

export function checkRecord(record: FairRecord, checker: Checker, isPrivate: boolean): Verdict {
  if (!isWellFormed(record, isPrivate)) return {};
  const [, terms, seed] = /^sabot\/1 (.*?) seed=([0-9a-f]{64})$/.exec(record.disclosure) ?? [];
  if (!terms || !seed || hex(sha256(utf8(record.disclosure))) !== record.commitment) return {};
  const key = Uint8Array.from(seed.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
  return checker(terms, randomStream(key, record.player_seed), record.rounds);
}
