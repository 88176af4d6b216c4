// Helpers for the review that a supervisor confirms before a correction moves money.

import { cents, money, signedMoney } from "../locales/format.ts";
import { request, tablePath } from "../net/api.ts";
import type { Preview, PreviewChange, Table } from "../wire.ts";
import type { Review, StaffMove } from "./desk.ts";
import { text } from "./locales/text.ts";

const mostPlayersListed = 5;

/**
 * Asks the server what money a correction of a past round would move. The server refuses an invalid correction here
 * too.
 */
export const previewOf = (move: StaffMove, table: Table): Promise<Preview> =>
  request<Preview>("POST", `${tablePath(table.id)}/previews`, move);

/**
 * Describes one player's change. Unicode isolates surround the nickname, so that right-to-left text cannot reorder the
 * id and the amount.
 */
export const changeInWords = ({ player, nickname, tag, difference, denomination }: PreviewChange): string =>
  `\u2068${nickname}\u2069 #${tag} (${player}) ${signedMoney(cents(difference), denomination?.currency)}`;

export function sumsInWords({ paid, taken, debts }: Preview): string[] {
  const labels = text().review;
  const lines = [labels.paid(money(cents(paid))), labels.taken(money(cents(taken)))];
  return debts ? [...lines, labels.debts(money(cents(debts)))] : lines;
}

export const erasedWarning = ({ erased }: Preview): string | undefined =>
  erased ? text().review.erased(erased) : undefined;

/** Returns all of a review but its summary: the totals, the players with the largest changes, and any warning. */
export function previewInWords(preview: Preview): Omit<Review, "summary"> {
  const listed = preview.changes.slice(0, mostPlayersListed);
  const others = preview.count - listed.length;
  const details = [...sumsInWords(preview), ...listed.map(changeInWords)];
  if (others > 0) details.push(text().review.more(others));
  return { details, warning: erasedWarning(preview) };
}
