import { money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { winOf } from "../model/win.ts";
import type { SettledBet } from "../wire.ts";

/** Says what came back from some bets. If that is less than was staked, it says so: "Returned €19.50 of €20.00". */
export function winInWords(bets: SettledBet[]): { title: string; amount: string } {
  const { staked, returned, isGain } = winOf(bets);
  const amount = returned < staked ? words().partOf(money(returned), money(staked)) : money(returned);
  return { title: isGain ? words().youWin : words().returned, amount };
}
