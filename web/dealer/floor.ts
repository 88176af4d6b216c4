// What the console says and offers at any table, whatever its game.

import { words } from "../locales/words.ts";
import { get, tablePath } from "../net/api.ts";
import type { Incidents, Me, Table } from "../wire.ts";
import type { Action, Desk, Form, Order, Step } from "./desk.ts";
import { text } from "./locales/text.ts";
import { dealerOf, roundAhead, type Subject, shiftRound, wholeTable } from "./subject.ts";

export const supervises = (me: Me): boolean => me.role === "supervisor" || me.role === "admin";

export const holds = (me: Me, table: Table): boolean => table.dealer === me.nickname;

/** Whether the server would take a dealer's command from this person. */
export const mayDeal = (me: Me, table: Table): boolean =>
  !table.automatic && (supervises(me) || (holds(me, table) && !table.floor.held));

const release = (): { name: string; order: Order } => ({ name: text().steps.release, order: { type: "release" } });

/** Whether a step is part of finishing a round whose betting has closed. */
const finishesRound = ({ enters, go }: Step): boolean =>
  Boolean(enters) || go?.order.type === "reveal" || go?.order.type === "confirm";

/** A supervisor who is called gets the dealer's next step, so that they can finish the round themselves. */
function stepWhenCalled(own: Step, calledFor: string): Step {
  const said = text().steps;
  if (finishesRound(own)) return { ...own, hint: `${said.called}: ${calledFor || said.calledHint}` };
  return { say: said.called, hint: calledFor || said.calledHint, go: release() };
}

/** Returns what to tell this person. A table that a fault has stopped says so, and keeps whatever can still be tried. */
export function stepFor(me: Me, table: Table, own: Step | undefined, calledFor: string): Step {
  const step = usualStep(me, table, own, calledFor);
  if (!table.set_aside) return step;
  const { setAside, setAsideHint } = text().steps;
  return { ...step, say: setAside, hint: setAsideHint };
}

/** Returns the game's own step, unless something else comes first. */
function usualStep(me: Me, table: Table, own: Step | undefined, calledFor: string): Step {
  const said = text().steps;
  const { floor, dealer } = table;
  const paused = { say: words().floor.paused, hint: floor.pause_reason };
  if (table.automatic || !own) return floor.paused ? paused : { say: said.automatic };
  if (floor.held && supervises(me)) return stepWhenCalled(own, calledFor);
  if (floor.held) return { say: said.wait, hint: said.waitHint };
  if (!dealer) return { say: said.free, hint: own.say, go: { name: said.takeOver, order: { type: "take-over" } } };
  if (!holds(me, table) && floor.dealer_away)
    return { say: said.away, hint: supervises(me) ? own.say : said.awayHint(dealer) };
  if (!holds(me, table)) return { say: said.taken(dealer), hint: own.say };
  return floor.paused && own.go?.order.type === "open" ? paused : own;
}

/** The reason is for supervisors alone, so it is in the log and not in the table's view. */
export async function reasonOfCall(table: string): Promise<string> {
  const log = await get<Incidents>(`${tablePath(table)}/log`).catch(() => undefined);
  return log?.incidents.find(({ kind }) => kind === "call-supervisor")?.reason ?? "";
}

export function floorActions(me: Me, table: Table, desk: Desk): Action[] {
  const said = text().actions;
  const [mine, { held }] = [holds(me, table), table.floor];
  const call = {
    name: said.call,
    key: "F9",
    allowed: mine && !held,
    order: { type: "call-supervisor" },
    ask: { text: said.callQuestion, about: roundAhead(table, desk.inPlay), takesReason: true },
  };
  const handOver = { name: said.handOver, allowed: mine && !held && !desk.inPlay(table), order: { type: "hand-over" } };
  const takeOver = {
    name: text().steps.takeOver,
    allowed: true,
    order: { type: "take-over" },
    ask: { text: said.takeOverFrom(table.dealer), about: dealerOf(table), takesReason: true },
  };
  // While the large button finishes a held round, the release takes the place of the call, which cannot be repeated.
  const offersRelease = held && supervises(me) && finishesRound(desk.step(table));
  return [
    offersRelease ? { ...release(), allowed: true } : call,
    supervises(me) && table.dealer && !mine ? takeOver : handOver,
  ];
}

export function floorForms(table: Table): Form[] {
  const said = text().forms;
  const plain = (type: string, wording: { name: string; note: string }, about: Subject): Form => ({
    ...wording,
    about,
    order: () => ({ type }),
  });
  const pauseOrResume = table.floor.paused ? "resume" : "pause";
  return [
    plain(pauseOrResume, said[pauseOrResume], wholeTable(table)),
    ...(table.dealer ? [plain("hand-over", said.free, dealerOf(table))] : []),
  ];
}

/** The id of the last round that has ended, as a supervisor most likely means it. */
export const lastRound = (table: Table, inPlay: boolean): string => shiftRound(table.round, inPlay ? -1 : 0);
