// What the console says and offers at any table, whatever its game.

import { words } from "../locales/words.ts";
import { get, tablePath } from "../shell/api.ts";
import type { Incidents, Me, Table } from "../wire.ts";
import { supervises } from "./bar.ts";
import type { Action, Form, Step } from "./desk.ts";
import { text } from "./locales/text.ts";

export const holds = (me: Me, table: Table): boolean => table.dealer === me.nickname;

/** Whether the server would take a dealer's command from this person. */
export const mayDeal = (me: Me, table: Table): boolean =>
  !table.automatic && (supervises(me) || (holds(me, table) && !table.floor.held));

/** Returns the game's own step, unless something else comes first. */
export function stepFor(me: Me, table: Table, own: Step | undefined, calledFor: string): Step {
  const said = text().steps;
  const { floor, dealer } = table;
  const paused = { say: words().floor.paused, hint: floor.pause_reason };
  if (table.automatic || !own) return floor.paused ? paused : { say: said.automatic };
  if (floor.held && supervises(me))
    return {
      say: said.called,
      hint: calledFor || said.calledHint,
      go: { name: said.release, order: { type: "release" } },
    };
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

export function floorActions(me: Me, table: Table, inPlay: boolean): Action[] {
  const said = text().actions;
  const [mine, { held }] = [holds(me, table), table.floor];
  if (table.automatic) return [];
  const handOver = { name: said.handOver, allowed: mine && !held && !inPlay, order: { type: "hand-over" } };
  const takeOver = {
    name: text().steps.takeOver,
    allowed: true,
    order: { type: "take-over" },
    ask: said.takeOverFrom(table.dealer),
    takesReason: true,
  };
  return [
    {
      name: said.call,
      key: "F9",
      allowed: mine && !held,
      order: { type: "call-supervisor" },
      ask: said.callQuestion,
      takesReason: true,
    },
    supervises(me) && table.dealer && !mine ? takeOver : handOver,
  ];
}

export function floorForms({ floor, dealer }: Table): Form[] {
  const said = text().forms;
  const plain = (type: string, form: { name: string; note: string }): Form => ({ ...form, order: () => ({ type }) });
  return [
    floor.paused ? plain("resume", said.resume) : plain("pause", said.pause),
    ...(dealer ? [plain("hand-over", said.free)] : []),
  ];
}

/** The id of the last round that has ended, as a supervisor most likely means it. */
export const lastRound = (table: Table, inPlay: boolean): string =>
  table.round.replace(/\d+$/, (number) => String(Number(number) - Number(inPlay)));
