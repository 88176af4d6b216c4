import type { Draw, Verdict } from "../../model/proof/check.ts";
import type { DiceShown, FairShownRound } from "../../wire.ts";
import { lastField } from "./table.ts";

/** Repeats the throws from the seed, and compares them with those shown. No throw is due after a series has ended. */
export function checkSeries(terms: string, draw: Draw, rounds: FairShownRound[]): Verdict {
  if (terms !== "dice52") return {};
  let over = false;
  for (const [i, round] of rounds.entries()) {
    const first = 1 + draw(6);
    const second = 1 + draw(6);
    const shown = (round.shown as DiceShown).dice.map(Number).join("-");
    const due = over ? "" : `${first}-${second}`;
    if (shown !== due) return { differs: { round: round.round, shown, due } };
    if (round.void || first + second === 7 || i + 1 === lastField) over = true;
  }
  return { checked: rounds.length };
}

export function shownIn(record: unknown): DiceShown | undefined {
  const { dice } = record as DiceShown;
  return dice.length ? { dice } : undefined;
}
