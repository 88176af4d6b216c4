import "./spot.css";
import { type Cents, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { bubble } from "./bubble.ts";
import { stack } from "./chip.ts";
import { type Child, fill, html, set, span, unseen } from "./dom.ts";
import { animate, toward } from "./motion.ts";

/** One printed area of the felt, and the player's chips on it. */
export class Spot {
  readonly button: HTMLButtonElement;
  readonly #chips = span("spot-chips");
  #stake: Cents = 0;

  constructor(bet: string, name: Child, pays: Child, tap: () => void) {
    const attributes = { type: "button", class: "spot", "data-bet": bet, onclick: tap };
    this.button = html("button", attributes, span("spot-name", name), " ", span("spot-pays", pays), this.#chips);
  }

  /** A stake that has grown arrives from `source`, if there is one. */
  showStake(stake: Cents, source?: Element): void {
    if (stake === this.#stake) return;
    const grew = stake > this.#stake;
    this.#stake = stake;
    const chips = stack(stake);
    fill(this.#chips, stake > 0 && chips, stake > 0 && unseen(` ${words().yourBet}: ${money(stake)}`));
    set(this.button, { "data-staked": stake > 0 });
    const top = [...chips.querySelectorAll(".chip")].at(-1);
    if (grew && source && top) void animate(top, [{ translate: toward(top, source) }, { translate: "0 0" }], 220);
  }

  /** Plays out the result: lost chips go to the dealer, and any others to the player, with their winnings. */
  async settle(returned: Cents, dealer: Element, purse: Element): Promise<void> {
    const stake = this.#stake;
    const leave = (to: Element, delay: number): Promise<void> => {
      const chips = this.#chips.firstElementChild ?? span("");
      return animate(chips, [{}, { opacity: 1, offset: 0.7 }, { translate: toward(chips, to), opacity: 0 }], 550, {
        delay,
        easing: "ease-in",
        fill: "forwards",
      });
    };
    if (returned === 0) return leave(dealer, 500);
    if (returned > stake) {
      const winnings = stack(returned - stake);
      this.#chips.append(winnings);
      const arrive = [
        { translate: toward(winnings, dealer), opacity: 0 },
        { opacity: 1, offset: 0.2 },
        { translate: "0 0" },
      ];
      await animate(winnings, arrive, 600, { delay: 600 });
      // The next round may have cleared the felt meanwhile.
      if (!winnings.isConnected) return;
      this.showStake(returned);
    }
    return leave(purse, 1900);
  }
}

/** A chip that is worth more than an area takes at all places that area's maximum. This says so, once it lies there. */
export function tellIfCapped(area: Element | undefined, chip: Cents, placed: Cents): void {
  if (area && placed < chip) bubble(area, words().maximumPlaced(money(placed)));
}
