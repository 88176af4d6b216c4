// What a Dice52 table's model means for the screen.

import { type Cents, cents, sum } from "../../locales/format.ts";
import { type Chips, chipsOf } from "../../model/chips.ts";
import { parseStakes } from "../../model/stakes.ts";
import { isClosing, type TableModel } from "../../model/table.ts";
import type { DicePlayerView } from "../../wire.ts";
import { type DiceTable, seatNumbers } from "./table.ts";

export type DiceModel = TableModel<DiceTable, DicePlayerView>;

export const asDiceModel = (model: TableModel): DiceModel => model as DiceModel;

/** The own state of a player who has no seat and no bets. */
const onlooker: DicePlayerView = {
  seat: 0,
  bets: {},
  ladder: [],
  rides: false,
  secured: "0.00",
  can_undo: false,
  can_rebet: false,
  settled: [],
};

export const ownView = (model: DiceModel): DicePlayerView => model.own.you ?? onlooker;

/** Returns the table as the screen shows it: closed as soon as its time is up, even if the close has not arrived. */
export function shownTable(model: DiceModel): DiceTable {
  const { table } = model;
  return isClosing(model) ? { ...table, phase: "closing", closes_at: undefined } : table;
}

export const ridingStake = ({ ladder }: DicePlayerView): Cents => sum(ladder.map((rung) => cents(rung.stake)));

/**
 * Returns the chips on the betting areas. A stake that is on the ladder is shown on the field Seven. The base stake is
 * shown on Start only until the first throw, because the marker then carries it.
 */
export function chipsOnFelt(model: DiceModel): Chips {
  const you = ownView(model);
  const accepted = parseStakes(you.bets);
  accepted.set("seven", (accepted.get("seven") ?? 0) + ridingStake(you));
  if (model.table.view.series.started) accepted.delete("base");
  return chipsOf(model, accepted);
}

/**
 * Reports whether the choice between Collect and Ride is closed. The throw's result arrives before the player's own
 * state, which until then still lists a ride that has just been lost.
 */
export function isLadderClosed(model: DiceModel): boolean {
  const isThrow = (phase: string): boolean => ["closing", "accepting", "throwing", "landed"].includes(phase);
  return isThrow(shownTable(model).phase) || isThrow(model.own.phase);
}

export const isShooter = ({ view }: DiceTable, you: DicePlayerView): boolean =>
  you.seat > 0 && you.seat === view.shooter;

export const mayThrow = (table: DiceTable, you: DicePlayerView): boolean =>
  table.automatic && table.phase === "throwing" && isShooter(table, you);

/** Reports whether the player is alone at the table, and so may throw without waiting for the countdown. */
export const mayEndBetting = ({ view, phase }: DiceTable, you: DicePlayerView): boolean =>
  phase === "betting" && you.seat > 0 && you.seat === view.lone_seat;

export const hasFreeSeat = ({ view }: DiceTable): boolean => view.seats.length < seatNumbers.length;

/**
 * Reports whether the player can still win something that `bets` does not list: a stake on the ladder, or the prizes
 * of a base stake that has already been returned.
 */
export function isInPlay(model: DiceModel): boolean {
  const you = ownView(model);
  return you.ladder.length > 0 || model.table.view.seats.some(({ seat, playing }) => playing && seat === you.seat);
}
