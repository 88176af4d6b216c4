// On a stalled link the screen does not change, so staff are likely to send a move again. Each command has an id of its
// own, and the table would carry out both: a card would be dealt twice, or an adjustment paid twice.

import type { Unanswered } from "../model/table.ts";
import type { StaffMove } from "./desk.ts";

/** Returns what a move does. A reason may be worded differently the second time, and a card typed in either case. */
const effectOf = (move: object): string => JSON.stringify({ ...move, reason: undefined }).toUpperCase();

/**
 * Reports whether a move repeats one that the table has not answered yet. Two equal cards in a row still get through on
 * a working link, where the first is answered sooner than anyone can enter the second. Reveals can follow each other
 * faster than that, so only an overdue one holds the next back.
 */
export function repeatsUnanswered(move: StaffMove, unanswered: Unanswered[]): boolean {
  const equal = unanswered.filter((command) => effectOf(command.move) === effectOf(move));
  return move.type === "reveal" ? equal.some((command) => command.isOverdue) : equal.length > 0;
}
