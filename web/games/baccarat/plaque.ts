import "./plaque.css";
import { div, html, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { playSound } from "../../kit/sound.ts";
import { winInWords } from "../../kit/win-words.ts";
import { winOf } from "../../model/win.ts";
import type { SettledBet } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { text } from "./locales/text.ts";

export function announceWin(bets: SettledBet[], host: TableHost): void {
  const { returned, isGain } = winOf(bets);
  const { title, amount } = winInWords(bets);
  host.announce(returned ? `${title} ${amount}` : text().noWin);
  if (returned) playSound(isGain ? "win" : "chips");
}

/** Shows how much a round returned to the player, below the dealer's announcement. */
export class WinPlaque {
  readonly element = div("win");

  show(bets: SettledBet[]): void {
    const { returned, isGain } = winOf(bets);
    const { title, amount } = winInWords(bets);
    if (this.element.textContent === title + amount) return;
    setAttributes(this.element, { "data-gain": isGain });
    setChildren(this.element, returned > 0 && span("", title), returned > 0 && html("b", {}, amount));
  }
}
