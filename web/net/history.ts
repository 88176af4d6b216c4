import type { History, PlayedRound } from "../wire.ts";
import { get } from "./api.ts";

const mostPages = 10;

/** Returns the player's history back to a time, newest first, or undefined if that is more than ten pages. */
export async function historySince(time: number): Promise<PlayedRound[] | undefined> {
  const lines: PlayedRound[] = [];
  let cursor = "";
  for (let pages = 0; pages < mostPages; pages++) {
    // The first page is small, because most players have missed only a few rounds.
    const { rounds, next } = await get<History>(`/me/history?limit=${cursor ? `100&cursor=${cursor}` : 10}`);
    lines.push(...rounds);
    if (!next || rounds.some((line) => Date.parse(line.ended_at) < time)) return lines;
    cursor = next;
  }
  return undefined;
}
