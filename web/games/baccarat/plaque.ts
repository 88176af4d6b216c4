import { div, fill, html, set, span } from "../../kit/dom.ts";
import { play } from "../../kit/sound.ts";
import { money } from "../../locales/format.ts";
import { winOf } from "../../model/win.ts";
import type { SettledBet } from "../../wire.ts";
import type { Place } from "../game.ts";
import { text } from "./locales/text.ts";

export function announceWin(bets: SettledBet[], place: Place, quietly: boolean): void {
  const { returned, title, isGain } = winOf(bets);
  place.announce(returned ? `${title} ${money(returned)}` : text().noWin);
  if (returned && !quietly) play(isGain ? "win" : "chips");
}

/** The plaque under the dealer's call that says what came back. */
export class WinPlaque {
  readonly element = div("win");

  show(bets: SettledBet[]): void {
    const { returned, title, isGain } = winOf(bets);
    const parts = returned ? [span("", title), html("b", {}, money(returned))] : [];
    fill(set(this.element, { "data-gain": isGain }), ...parts);
  }
}
