// What every game's console has: taking over, handing over, calling a supervisor and pausing.

import { words } from "../locales/words.ts";
import { get, tablePath } from "../net/api.ts";
import type { Incidents, Me, Table } from "../wire.ts";
import type { Action, Desk, Form, StaffMove, Step } from "./desk.ts";
import { text } from "./locales/text.ts";
import { currentOrNextRound, dealerOf, type Subject, shiftRound, wholeTable } from "./subject.ts";

export const canSupervise = (me: Me): boolean => me.role === "supervisor" || me.role === "admin";

export const mayUseConsole = (me: Me): boolean => me.role === "dealer" || canSupervise(me);

const isDealerAt = (me: Me, table: Table): boolean => table.dealer === me.nickname;

/** Reports whether the server would accept a dealer's move from this user. */
export const mayDeal = (me: Me, table: Table): boolean =>
  !table.automatic && (canSupervise(me) || (isDealerAt(me, table) && !table.floor.held));

const release = (): { name: string; move: StaffMove } => ({ name: text().steps.release, move: { type: "release" } });

/** Whether a step is part of finishing a round whose betting has closed. */
const finishesRound = ({ expectsEntry, primary }: Step): boolean =>
  Boolean(expectsEntry) || primary?.move.type === "reveal" || primary?.move.type === "confirm";

/**
 * Returns the step for a supervisor who has been called. If cards or dice are still to be finished, they get the
 * dealer's step, so they can finish the round themselves.
 */
function stepWhenCalled(own: Step, callReason: string): Step {
  const labels = text().steps;
  if (finishesRound(own)) return { ...own, hint: `${labels.called}: ${callReason || labels.calledHint}` };
  return { prompt: labels.called, hint: callReason || labels.calledHint, primary: release() };
}

/**
 * Returns the step to show this user. If a fault has stopped the table, the prompt says so, but the button and the pad
 * still work.
 */
export function stepFor(me: Me, table: Table, own: Step | undefined, callReason: string): Step {
  const step = usualStep(me, table, own, callReason);
  if (!table.set_aside) return step;
  const { setAside, setAsideHint } = text().steps;
  return { ...step, prompt: setAside, hint: setAsideHint };
}

/** Returns the game's own step, unless the table is automatic, held, paused, free or another dealer's. */
function usualStep(me: Me, table: Table, own: Step | undefined, callReason: string): Step {
  const labels = text().steps;
  const { floor, dealer } = table;
  const paused = { prompt: words().floor.paused, hint: floor.pause_reason };
  if (floor.closed) return { prompt: words().refusals.table_closed };
  if (table.automatic || !own) return floor.paused ? paused : { prompt: labels.automatic };
  if (floor.held && canSupervise(me)) return stepWhenCalled(own, callReason);
  if (floor.held) return { prompt: labels.wait, hint: labels.waitHint };
  if (!dealer) {
    return { prompt: labels.free, hint: own.prompt, primary: { name: labels.takeOver, move: { type: "take-over" } } };
  }
  if (!isDealerAt(me, table) && floor.dealer_away) {
    return { prompt: labels.away, hint: canSupervise(me) ? own.prompt : labels.awayHint(dealer) };
  }
  if (!isDealerAt(me, table)) return { prompt: labels.taken(dealer), hint: own.prompt };
  if (floor.paused && own.primary?.move.type === "open") return paused;
  if (floor.no_video && !finishesRound(own)) {
    return {
      ...own,
      prompt: table.closes_at ? words().floor.noVideo : own.prompt,
      hint: words().refusals.video_required,
    };
  }
  return floor.closing ? { ...own, hint: words().floor.closing } : own;
}

/**
 * Fetches why the round is held: the dealer's reason, or a fault of the shoe. Only supervisors may see the former, so it is
 * in the table's log and not in its view.
 */
export async function reasonOfCall(table: string): Promise<string> {
  const log = await get<Incidents>(`${tablePath(table)}/log`).catch(() => undefined);
  return log?.incidents.find(({ kind }) => kind === "call-supervisor" || kind === "shoe-fault")?.reason ?? "";
}

export function floorActions(me: Me, table: Table, desk: Desk): Action[] {
  const labels = text().actions;
  const mine = isDealerAt(me, table);
  const { held } = table.floor;
  const call = {
    name: labels.call,
    key: "F9",
    allowed: mine && !held,
    move: { type: "call-supervisor" },
    question: { text: labels.callQuestion, subject: currentOrNextRound(table, desk.inPlay), hasReasonField: true },
  };
  const handOver = {
    name: labels.handOver,
    allowed: mine && !held && !desk.inPlay(table),
    move: { type: "hand-over" },
  };
  const takeOver = {
    name: text().steps.takeOver,
    allowed: true,
    move: { type: "take-over" },
    question: { text: labels.takeOverFrom(table.dealer), subject: dealerOf(table), hasReasonField: true },
  };
  // While the large button finishes a held round, "Release" takes the place of "Call supervisor".
  const offersRelease = held && canSupervise(me) && finishesRound(desk.step(table));
  return [
    offersRelease ? { ...release(), allowed: true } : call,
    canSupervise(me) && table.dealer && !mine ? takeOver : handOver,
  ];
}

export function floorForms(table: Table): Form[] {
  const labels = text().forms;
  const plain = (type: string, wording: { name: string; note: string }, subject: Subject): Form => ({
    ...wording,
    subject,
    move: () => ({ type }),
  });
  const pauseOrResume = table.floor.paused ? "resume" : "pause";
  return [
    plain(pauseOrResume, labels[pauseOrResume], wholeTable(table)),
    ...(table.dealer ? [plain("hand-over", labels.free, dealerOf(table))] : []),
  ];
}

/** Returns the id of the last round that has ended. It is the default in a supervisor's forms. */
export const lastRound = (table: Table, inPlay: boolean): string => shiftRound(table.round, inPlay ? -1 : 0);
