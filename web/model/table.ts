// The model of one table: all that a screen draws. It changes only through the pure functions here.

import type { Answer, Jackpot, Message, SettledBet, Table, Update, Video, Winners } from "../wire.ts";
import type { Move } from "./move.ts";
import type { Stakes } from "./stakes.ts";

/** A table whose view and rules have the types of one game. */
export type TableOf<View, Rules> = Omit<Table, "view" | "rules"> & { view: View; rules: Rules };

/** The fields of a player's own state that have the same meaning in every game that has them. */
export interface CommonOwnState {
  bets?: Record<string, string>;
  can_undo?: boolean;
  settled?: SettledBet[];
}

/** The player's own state, and the moment of the table that it belongs to. It can lag behind the public state. */
export interface Own<You> {
  round: string;
  phase: string;
  seq: number;
  /** The verdict of the player's wallet on this round's stakes: "accepted", or a refusal code. */
  debit?: string;
  /** Undefined for staff and onlookers. */
  you: You | undefined;
}

/** A command that has been sent, and that the server has neither accepted nor refused. */
export interface Unanswered {
  id: string;
  round: string;
  move: Move;
  /** The stakes that it adds, if they are known. */
  chips: Stakes;
  /** Whether the screen was asking for bets when it was sent. */
  wasOpen: boolean;
  /** Whether it has waited so long that the player is told about it in words. */
  isOverdue: boolean;
  /** Whether a snapshot has arrived since it was sent. Any later state may then include this command already. */
  isResent: boolean;
}

/** The player's bets that one round has decided. */
export interface Settlement {
  round: string;
  bets: SettledBet[];
}

export interface TableModel<Shown = Table, You = CommonOwnState> {
  table: Shown;
  own: Own<You>;
  /** A newer own state that waits for answers, because it may include chips that are still drawn as unanswered. */
  deferred?: Own<You>;
  unanswered: Unanswered[];
  /** The latest settlement that this model has had. It outlasts its round. */
  settlement?: Settlement;
  /** The bets of the last round that the player played here, on any device. */
  lastBets: SettledBet[];
  /** The round whose betting time has run out by the server's clock, even if the close has not arrived. */
  timedOutRound?: string;
  /** The winners of the current round, once it is paid. */
  winners?: Winners;
  video?: Video;
  jackpot?: Jackpot;
}

/** Returns the first model of a table, or the next one after the whole table has been sent again. */
export function withSnapshot(before: TableModel | undefined, table: Table): TableModel {
  const own = ownOf(table);
  const unanswered = (before?.unanswered ?? []).map((command) => ({ ...command, isResent: true }));
  // After a restore from a backup the numbers start lower, so a snapshot counts as newer whatever its number is.
  const ownBefore = before && { ...before.own, seq: -1 };
  const model = { lastBets: [], ...before, table, own: ownBefore ?? own, deferred: undefined, unanswered };
  const isSameResult = before?.table.round === table.round && before.table.seq === table.seq;
  return withOwn({ ...model, winners: isSameResult ? before.winners : undefined }, own, false);
}

/** Returns the model after one message of the table's subscription. */
export function reduce(model: TableModel, message: Message): TableModel {
  const { table, update, standing, answer, players, video, jackpot, last_bets } = message;
  if (table) return withSnapshot(model, table);
  if (update) return withUpdate(model, update);
  if (standing) return withOwn(model, ownOf(standing), false);
  if (answer) return withAnswer(model, answer);
  if (players !== undefined) return { ...model, table: { ...model.table, players } };
  if (video) return { ...model, video };
  if (last_bets) return { ...model, lastBets: last_bets };
  if (jackpot && jackpot.version >= (model.jackpot?.version ?? 0)) return { ...model, jackpot };
  return model;
}

export function withSent(model: TableModel, id: string, move: Move, chips: Stakes): TableModel {
  const command = {
    id,
    round: model.table.round,
    move,
    chips,
    wasOpen: takesBets(model),
    isOverdue: false,
    isResent: false,
  };
  return { ...model, unanswered: [...model.unanswered, command] };
}

export function withOverdue(model: TableModel, id: string): TableModel {
  const unanswered = model.unanswered.map((command) => (command.id === id ? { ...command, isOverdue: true } : command));
  return { ...model, unanswered };
}

/** Reports whether bets can be placed, as far as the page can know. */
export const takesBets = ({ table, timedOutRound }: TableModel<Pick<Table, "round" | "phase">, unknown>): boolean =>
  table.phase === "betting" && timedOutRound !== table.round;

/** Reports whether betting is over although play has not begun: the time is up, or the table waits for wallets. */
export const isClosing = (model: TableModel<Pick<Table, "round" | "phase">, unknown>): boolean =>
  model.table.phase === "accepting" || (model.table.phase === "betting" && !takesBets(model));

/** Reports whether the round on the table has been paid or voided. */
export const hasRoundEnded = ({ phase }: Pick<Table, "phase">): boolean => phase === "paid" || phase === "void";

/** Returns the wallet's verdict if the player has not been told it. On a page that has just opened, only a refusal counts. */
export function newVerdict(before: TableModel | undefined, { own }: TableModel): string | undefined {
  const isKnown = before ? before.own.round === own.round && before.own.debit : own.debit === "accepted";
  return isKnown ? undefined : own.debit;
}

/**
 * Returns the unanswered commands whose chips belong on the felt. Once the table has closed betting, the server's own
 * list of the player's bets is complete, so none do.
 */
export function chipsInFlight(model: TableModel<Pick<Table, "round" | "phase">, unknown>): Unanswered[] {
  const { round, phase } = model.table;
  return model.unanswered.filter(
    (command) => command.chips.size > 0 && command.wasOpen && command.round === round && phase === "betting",
  );
}

/** Returns the player's bets that were decided between two models. Bets that a correction settles again do not count. */
export function newlySettled(
  before: Pick<TableModel, "settlement"> | undefined,
  { settlement }: Pick<TableModel, "settlement">,
): SettledBet[] {
  const known = before?.settlement?.round === settlement?.round ? (before?.settlement?.bets.length ?? 0) : 0;
  return settlement?.bets.slice(known) ?? [];
}

export const isAwaiting = ({ unanswered }: Pick<TableModel, "unanswered">, ...types: string[]): boolean =>
  unanswered.some(({ move }) => types.includes(move.type));

function ownOf({ round, phase, seq, debit, you }: Omit<Own<unknown>, "you"> & { you?: unknown }): Own<CommonOwnState> {
  return { round, phase, seq, ...(debit && { debit }), you: you as CommonOwnState | undefined };
}

function withUpdate(model: TableModel, { changes, after: _, winners, ...status }: Update): TableModel {
  const old = model.table;
  const table = { ...old, closes_at: undefined, ...status, view: { ...old.view, ...changes } };
  const isCorrected =
    table.floor.corrected?.at !== old.floor.corrected?.at && table.floor.corrected?.round === old.round;
  const current = winners ?? (isCorrected ? undefined : model.winners);
  return withDeferred({ ...model, table, winners: current?.round === table.round ? current : undefined });
}

function withAnswer(model: TableModel, { id, standing }: Answer): TableModel {
  const answered = { ...model, unanswered: model.unanswered.filter((command) => command.id !== id) };
  return withDeferred(standing ? withOwn(answered, ownOf(standing), true) : answered);
}

/**
 * Takes a new own state, unless a newer one is known. The server answers commands in order, so the state in an answer
 * cannot include a command that is still unanswered. Any other state can, and then its chips would be drawn twice.
 */
function withOwn(model: TableModel, own: Own<CommonOwnState>, isAnswer: boolean): TableModel {
  if (own.seq <= model.own.seq && own !== model.own) return model;
  if (chipsInFlight(model).some((command) => command.isResent || !isAnswer)) {
    return own.seq > (model.deferred?.seq ?? -1) ? { ...model, deferred: own } : model;
  }
  const bets = own.you?.settled ?? [];
  if (bets.length === 0) return { ...model, own };
  return { ...model, own, settlement: { round: own.round, bets }, lastBets: bets };
}

function withDeferred(model: TableModel): TableModel {
  const { deferred, ...rest } = model;
  return deferred && chipsInFlight(model).length === 0 ? withOwn(rest, deferred, false) : model;
}
