import { stack } from "../../kit/chip.ts";
import { animate, toward } from "../../kit/motion.ts";
import { cents } from "../../locales/format.ts";
import type { SettledBet } from "../../wire.ts";

/** Plays out one decided stake. The chips are copies that fly over the board, so the next window need not wait for them. */
export async function payOut(
  { stake, returned }: SettledBet,
  area: Element,
  croupier: Element,
  purse: Element,
): Promise<void> {
  const chips = stack(cents(returned) || cents(stake));
  const { x, y, width, height } = area.getBoundingClientRect();
  chips.classList.add("flying");
  Object.assign(chips.style, { left: `${x + width / 2}px`, top: `${y + height / 2}px` });
  area.closest("dice-screen")?.append(chips);
  const at = (place: Element): Keyframe => ({ translate: toward(chips, place), opacity: 0 });
  const resting = (offset: number): Keyframe => ({ translate: "0 0", opacity: 1, offset, easing: "ease-in" });
  const frames = cents(returned)
    ? [at(croupier), resting(0.25), resting(0.7), at(purse)]
    : [resting(0), resting(0.3), at(croupier)];
  await animate(chips, frames, cents(returned) ? 1800 : 800, { easing: "linear", fill: "both" });
  chips.remove();
}
