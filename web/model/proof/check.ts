// The twin of the Go packages fair and proof. Both answer to the same fixed records.

import type { FairRecord, FairShownRound } from "../../wire.ts";
import { hex, hmac, sha256 } from "./sha256.ts";

/** Returns the next number from 0 to bound − 1. */
export type Draw = (bound: number) => number;

/** The first card or throw that departs from the seed. An empty one is none. */
export interface Difference {
  round: string;
  shown: string;
  due: string;
}

/** How many cards or throws agree, or where they stop. It has neither if the seed cannot be used at all. */
export interface Verdict {
  checked?: number;
  differs?: Difference;
}

export type Checker = (terms: string, draw: Draw, rounds: FairShownRound[]) => Verdict;

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

function drawsOf(seed: Uint8Array, playerSeed: string): Draw {
  const unread: number[] = [];
  let blocks = 0;
  const word = (): number => {
    if (unread.length === 0) unread.push(...hmac(seed, utf8(`${playerSeed}:${blocks++}`)));
    return unread.splice(0, 4).reduce((sum, byte) => sum * 256 + byte);
  };
  return (bound) => {
    for (;;) {
      const next = word();
      if (next < 2 ** 32 - (2 ** 32 % bound)) return next % bound;
    }
  };
}

/** Refuses the ways in which a table could steer its draws after the bets, with the seed unchanged. */
function hasSoundOutline({ rounds, player_seed }: FairRecord, isPrivate: boolean): boolean {
  const ids = rounds.map(({ round }) => /^(.+)\.(0|[1-9]\d*)$/.exec(round));
  const inOrder = ids.every(
    (id, i) => id && id[1] === ids[0]?.[1] && (i === 0 || Number(id[2]) > Number(ids[i - 1]?.[2])),
  );
  return inOrder && (isPrivate ? !rounds.some((round) => round.void) : player_seed === "");
}

export function checkRecord(record: FairRecord, checker: Checker, isPrivate: boolean): Verdict {
  if (!hasSoundOutline(record, isPrivate)) return {};
  const [, terms, seed] = /^sabot\/1 (.*?) seed=([0-9a-f]{64})$/.exec(record.disclosure) ?? [];
  if (!terms || !seed || hex(sha256(utf8(record.disclosure))) !== record.commitment) return {};
  const key = Uint8Array.from(seed.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
  return checker(terms, drawsOf(key, record.player_seed), record.rounds);
}
