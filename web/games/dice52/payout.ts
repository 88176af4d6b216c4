import { chipStack } from "../../kit/chip.ts";
import { animate, offsetTo } from "../../kit/motion.ts";
import { cents } from "../../locales/format.ts";
import type { SettledBet } from "../../wire.ts";

/** Animates one settled bet. The flying chips are copies, so the next betting window can open while they move. */
export async function payOut(
  { stake, returned }: SettledBet,
  area: Element,
  croupier: Element,
  balanceMeter: Element,
): Promise<void> {
  const chips = chipStack(cents(returned) || cents(stake));
  chips.classList.add("flying");
  area.closest("dice-screen")?.append(chips);
  chips.style.transform = `translate(${offsetTo(chips, area).replace(" ", ", ")})`;
  const at = (place: Element): Keyframe => ({ translate: offsetTo(chips, place), opacity: 0 });
  const resting = (offset: number): Keyframe => ({ translate: "0 0", opacity: 1, offset, easing: "ease-in" });
  const frames = cents(returned)
    ? [at(croupier), resting(0.25), resting(0.7), at(balanceMeter)]
    : [resting(0), resting(0.3), at(croupier)];
  await animate(chips, frames, cents(returned) ? 1800 : 800, { easing: "linear", fill: "both" });
  chips.remove();
}
