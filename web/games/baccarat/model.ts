// What a live baccarat table's model means for the screen.

import { type Chips, chipsOf } from "../../model/chips.ts";
import { parseStakes } from "../../model/stakes.ts";
import { isClosing, type TableModel } from "../../model/table.ts";
import type { LivePlayerView, LiveView } from "../../wire.ts";
import { mainBets } from "./bets.ts";
import { type LiveTable, termsOf } from "./table.ts";

export type LiveModel = TableModel<LiveTable, LivePlayerView>;

export const asLiveModel = (model: TableModel): LiveModel => model as LiveModel;

const noBets: LivePlayerView = { bets: {}, can_undo: false };

/** Returns the player's part in the round on the felt. The server sends no own state when a round or a shoe begins. */
export function ownBets({ table, own }: LiveModel): LivePlayerView {
  const isOnFelt =
    own.round === table.round && ["betting", "accepting", "dealing", "paid", "void"].includes(table.phase);
  return (isOnFelt && own.you) || noBets;
}

/** Returns the chips on the betting areas. Those of a settled round have left them. */
export function chipsOnFelt(model: LiveModel): Chips {
  const { bets, settled } = ownBets(model);
  return chipsOf(model, parseStakes(settled ? {} : bets));
}

/** Returns the table as the screen shows it: closed as soon as its time is up, even if the close has not arrived. */
export function shownTable(model: LiveModel): LiveTable {
  const { table } = model;
  return isClosing(model) ? { ...table, phase: "dealing", closes_at: undefined } : table;
}

export const isClosed = ({ closed_bets, side_bets_open }: LiveView, bet: string): boolean =>
  closed_bets.includes(bet) || (!side_bets_open && !mainBets.includes(bet));

/** Reports whether Rebet would place anything. */
export const hasBetsToRepeat = ({ lastBets, table }: LiveModel): boolean =>
  lastBets.some(({ bet }) => termsOf(table.rules, bet) && !isClosed(table.view, bet));

/** Reports whether a new round or shoe has begun since `before`, so that the old cards and chips must go. */
export const isNewDeal = (before: LiveModel | undefined, { table }: LiveModel): boolean =>
  table.round !== before?.table.round || table.view.shoe.number !== before.table.view.shoe.number;
