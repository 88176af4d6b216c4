import "./spot.css";
import { type Cents, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { showBubble } from "./bubble.ts";
import { chipStack } from "./chip.ts";
import { type Child, html, screenReaderText, setAttributes, setChildren, span } from "./dom.ts";
import { animate, offsetTo } from "./motion.ts";

/** One betting area on the felt, with the player's chips on it. */
export class Spot {
  readonly button: HTMLButtonElement;
  readonly #chips = span("spot-chips");
  #stake: Cents = 0;

  constructor(bet: string, name: Child, pays: Child, tap: () => void) {
    const attributes = { type: "button", class: "spot", "data-bet": bet, onclick: tap };
    this.button = html("button", attributes, span("spot-name", name), " ", span("spot-pays", pays), this.#chips);
  }

  /** Shows the player's stake. If it has grown, the top chip flies in from `source`. */
  showStake(stake: Cents, source?: Element): void {
    if (stake === this.#stake) return;
    const grew = stake > this.#stake;
    this.#stake = stake;
    const chips = chipStack(stake);
    setChildren(this.#chips, stake > 0 && chips, stake > 0 && screenReaderText(` ${words().yourBet}: ${money(stake)}`));
    setAttributes(this.button, { "data-staked": stake > 0 });
    const top = [...chips.querySelectorAll(".chip")].at(-1);
    if (grew && source && top) void animate(top, [{ translate: offsetTo(top, source) }, { translate: "0 0" }], 220);
  }

  /**
   * Animates the settlement. Lost chips go to the dealer. Other chips go to the player, together with their winnings.
   */
  async settle(returned: Cents, dealer: Element, balanceMeter: Element): Promise<void> {
    const stake = this.#stake;
    const leave = (to: Element, delay: number): Promise<void> => {
      const chips = this.#chips.firstElementChild ?? span("");
      return animate(chips, [{}, { opacity: 1, offset: 0.7 }, { translate: offsetTo(chips, to), opacity: 0 }], 550, {
        delay,
        easing: "ease-in",
        fill: "forwards",
      });
    };
    if (returned === 0) return leave(dealer, 500);
    if (returned > stake) {
      const winnings = chipStack(returned - stake);
      this.#chips.append(winnings);
      const arrive = [
        { translate: offsetTo(winnings, dealer), opacity: 0 },
        { opacity: 1, offset: 0.2 },
        { translate: "0 0" },
      ];
      await animate(winnings, arrive, 600, { delay: 600 });
      // The next round may have cleared the felt meanwhile.
      if (!winnings.isConnected) return;
      this.showStake(returned);
    }
    return leave(balanceMeter, 1900);
  }
}

/** Tells the player if less than the picked chip was placed, which happens when the chip exceeds the area's maximum. */
export function tellIfCapped(area: Element | undefined, chip: Cents, placed: Cents): void {
  if (area && placed < chip) showBubble(area, words().maximumPlaced(money(placed)));
}
