// The croupier's announcements, and the hint below them that tells a newcomer what to do or expect.

import { cents, money, shortMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { explain } from "../../net/api.ts";
import type { DicePlayerView, Problem } from "../../wire.ts";
import { text } from "./locales/text.ts";
import { hasFreeSeat, isShooter, mayEndBetting, mayThrow } from "./model.ts";
import { type DiceTable, isMain, lastField, numberOf, paysOf, totalOf } from "./table.ts";

/** Returns the croupier's announcement for the table's current state, such as "No more bets". */
export function callOf(table: DiceTable, you: DicePlayerView): string {
  const { phase, view } = table;
  const labels = text();
  const total = totalOf(view.throw.dice);
  if (phase === "waiting" && !table.automatic && !table.dealer) return words().noDealer;
  if (phase === "betting" && table.floor.no_video) return words().floor.noVideo;
  if (phase === "betting") return view.series.started ? labels.sideBets : labels.newSeries;
  if (phase === "throwing" && view.throw.taken_back > 0) return labels.takenBack;
  if (phase === "throwing" && view.throw.no_rolls > 0) return labels.noRoll;
  if (phase === "closing") return labels.phases.throwing;
  if (mayThrow(table, you)) return labels.yourThrow;
  if (phase === "paid" && view.series.field === lastField) return labels.reachedTheEnd;
  if (phase === "landed" || phase === "paid") return total === 7 ? labels.seven : labels.thrown(total);
  return (labels.phases as Record<string, string>)[phase] ?? "";
}

export function hintOf(table: DiceTable, you: DicePlayerView): string {
  const { phase, view, rules } = table;
  const { hints } = text();
  const { started, over } = view.series;
  if (view.throw.void_reason) return `${words().allStakesBack} · ${view.throw.void_reason}`;
  if (view.throw.bonus) return hints.bonus(money(cents(view.throw.bonus)));
  if (phase === "empty") return hints.nobody;
  if (phase === "landed") return "";
  if (over) return started ? hints.ended : "";
  if (mayThrow(table, you)) return hints.throwNow;
  if (phase === "throwing" && you.ladder.length > 0) return text().ladder.riding;
  if (!started && mayEndBetting(table, you)) return hints.alone;
  if (!started && "base" in you.bets) return isShooter(table, you) ? hints.youShoot : hints.youAreIn;
  if (!started) {
    const isFull = !hasFreeSeat(table) && !you.seat;
    return isFull ? hints.full : hints.join(shortMoney(cents(rules.terms.board.base_stake)));
  }
  if (!view.seats.some(({ seat, playing }) => playing && seat === you.seat)) return hints.watching;
  return nextPayout(table, you);
}

/** Names the next field that pays the player. On an operator's own board, there may be none before the track ends. */
function nextPayout({ view, rules }: DiceTable, you: DicePlayerView): string {
  const { hints } = text();
  const { field } = view.series;
  const { chip_fields } = rules.terms.board;
  const paying = [...Object.keys(you.bets).filter(isMain).map(numberOf), ...Object.keys(chip_fields).map(Number)];
  const ahead = paying.filter((each) => each > field);
  if (ahead.length === 0) return hints.toTheEnd(lastField - field);
  const next = Math.min(...ahead);
  const prize = chip_fields[next];
  const pays = prize ? hints.prize(shortMoney(cents(prize))) : paysOf(rules, `odds-${next}`);
  return hints.next(next, next - field, pays);
}

export const explainRefusal = (problem: Problem): string => explain(problem, text().refusals);
