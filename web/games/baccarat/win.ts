import { div, fill, html, set, span } from "../../kit/dom.ts";
import { play } from "../../kit/sound.ts";
import { type Cents, cents, money, sum } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { Place } from "../../shell/game.ts";
import type { SettledBet } from "../../wire.ts";
import { text } from "./locales/text.ts";

const returnedOn = (bets: SettledBet[]): Cents => sum(bets.map((bet) => cents(bet.returned)));

/** Only a round that leaves the player better off is celebrated. */
const isGain = (bets: SettledBet[]): boolean => returnedOn(bets) > sum(bets.map((bet) => cents(bet.stake)));

const titleOf = (bets: SettledBet[]): string => (isGain(bets) ? words().youWin : words().returned);

/** Returns what the Win meter shows, which is nothing where stakes only went back. */
export const winOf = (bets: SettledBet[]): Cents =>
  bets.some((bet) => cents(bet.returned) > cents(bet.stake)) ? returnedOn(bets) : 0;

export function announceWin(bets: SettledBet[], place: Place, quietly: boolean): void {
  const returned = returnedOn(bets);
  place.announce(returned ? `${titleOf(bets)} ${money(returned)}` : text().noWin);
  if (returned && !quietly) play(isGain(bets) ? "win" : "chips");
}

/** The plaque under the dealer's call that says what came back. */
export class WinPlaque {
  readonly element = div("win");

  show(bets: SettledBet[]): void {
    const parts = returnedOn(bets) ? [span("", titleOf(bets)), html("b", {}, money(returnedOn(bets)))] : [];
    fill(set(this.element, { "data-gain": isGain(bets) }), ...parts);
  }
}
