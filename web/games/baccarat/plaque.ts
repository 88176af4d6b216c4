import { div, html, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { playSound } from "../../kit/sound.ts";
import { money } from "../../locales/format.ts";
import { winOf } from "../../model/win.ts";
import type { SettledBet } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { text } from "./locales/text.ts";

export function announceWin(bets: SettledBet[], host: TableHost, isSilent: boolean): void {
  const { returned, title, isGain } = winOf(bets);
  host.announce(returned ? `${title} ${money(returned)}` : text().noWin);
  if (returned && !isSilent) playSound(isGain ? "win" : "chips");
}

/** Shows how much a round returned to the player, below the dealer's announcement. */
export class WinPlaque {
  readonly element = div("win");

  show(bets: SettledBet[]): void {
    const { returned, title, isGain } = winOf(bets);
    const parts = returned ? [span("", title), html("b", {}, money(returned))] : [];
    setAttributes(this.element, { "data-gain": isGain });
    setChildren(this.element, ...parts);
  }
}
