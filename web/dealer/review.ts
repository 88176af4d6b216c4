// The parts of a review that every game shares.

import { cents, money, signedMoney } from "../locales/format.ts";
import { request, tablePath } from "../net/api.ts";
import type { Preview, PreviewChange, Table } from "../wire.ts";
import type { Order } from "./desk.ts";
import { text } from "./locales/text.ts";

const mostPlayersListed = 5;

/** Asks the server what money a correction of a past round would move. It refuses a command that it cannot read. */
export const previewOf = (order: Order, table: Table): Promise<Preview> =>
  request<Preview>("POST", `${tablePath(table.id)}/previews`, order);

/** The nickname is isolated, so that one in a right-to-left script cannot reorder the number and the amount. */
export const changeInWords = ({ player, nickname, tag, difference }: PreviewChange): string =>
  `\u2068${nickname}\u2069 #${tag} (${player}) ${signedMoney(cents(difference))}`;

export function sumsInWords({ paid, taken, debts }: Preview): string[] {
  const said = text().review;
  const lines = [said.paid(money(cents(paid))), said.taken(money(cents(taken)))];
  return debts ? [...lines, said.debts(money(cents(debts)))] : lines;
}

/** The sums, and then the players with the largest changes. */
export function previewInWords(preview: Preview): string[] {
  const listed = preview.changes.slice(0, mostPlayersListed);
  const others = preview.count - listed.length;
  return [...sumsInWords(preview), ...listed.map(changeInWords), ...(others > 0 ? [text().review.more(others)] : [])];
}
