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
  /** Holds copies of settled chips while they leave. */
  readonly #leaving = html("span", { class: "spot-chips", "aria-hidden": "true" });
  #accepted: Cents = 0;
  #unanswered: Cents = 0;

  constructor(bet: string, name: Child, pays: Child, tap: () => void) {
    const attributes = { type: "button", class: "spot", "data-bet": bet, onclick: tap };
    const print = [span("spot-name", name), " ", span("spot-pays", pays)];
    this.button = html("button", attributes, ...print, this.#chips, this.#leaving);
  }

  /**
   * Shows the player's stake. It is marked while part of it is unanswered. If it has grown, the top chip flies in from
   * `source`.
   */
  showStake(accepted: Cents, unanswered: Cents, source?: Element): void {
    if (accepted === this.#accepted && unanswered === this.#unanswered) return;
    const total = accepted + unanswered;
    const growth = total - this.#accepted - this.#unanswered;
    this.#accepted = accepted;
    this.#unanswered = unanswered;
    // An answer changes only the mark, so the chip that is still flying in stays the same element.
    const stack = (growth === 0 && this.#chips.querySelector(".stack")) || chipStack(total);
    const { yourBet, notConfirmed } = words();
    const acceptedText = accepted > 0 ? ` ${yourBet}: ${money(accepted)}` : "";
    const unansweredText = unanswered > 0 ? ` ${notConfirmed(money(unanswered))}` : "";
    setChildren(this.#chips, total > 0 && stack, total > 0 && screenReaderText(acceptedText + unansweredText));
    setAttributes(this.button, { "data-staked": total > 0, "data-unanswered": unanswered > 0 });
    if (growth <= 0) return;
    this.clearLeaving();
    const top = [...stack.querySelectorAll(".chip")].at(-1);
    if (source && top) void animate(top, [{ translate: offsetTo(top, source) }, { translate: "0 0" }], 220);
  }

  /** Animates a settlement. Lost chips go to the dealer. Other chips go to the player, together with their winnings. */
  async settle(stake: Cents, returned: Cents, dealer: Element, balanceMeter: Element): Promise<void> {
    let chips = chipStack(stake);
    setChildren(this.#leaving, chips);
    if (returned > stake) {
      const winnings = this.#leaving.appendChild(chipStack(returned - stake));
      const arrive = [
        { translate: offsetTo(winnings, dealer), opacity: 0 },
        { opacity: 1, offset: 0.2 },
        { translate: "0 0" },
      ];
      await animate(winnings, arrive, 600, { delay: 600 });
      // The next round may have cleared the felt meanwhile.
      if (!winnings.isConnected) return;
      chips = chipStack(returned);
      setChildren(this.#leaving, chips);
    }
    const [to, delay] = returned === 0 ? [dealer, 500] : [balanceMeter, 1900];
    const leave = [{}, { opacity: 1, offset: 0.7 }, { translate: offsetTo(chips, to), opacity: 0 }];
    await animate(chips, leave, 550, { delay, easing: "ease-in", fill: "forwards" });
    chips.remove();
  }

  /** Removes the chips of a settlement at once, so that they are not taken for a new stake. */
  clearLeaving(): void {
    setChildren(this.#leaving);
  }
}

/** Tells the player if less than the picked chip was placed, which happens when the chip exceeds the area's maximum. */
export function tellIfCapped(area: Element | undefined, chip: Cents, placed: Cents): void {
  if (area && placed < chip) showBubble(area, words().maximumPlaced(money(placed)));
}
