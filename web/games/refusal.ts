import { showBubble } from "../kit/bubble.ts";
import { playSound } from "../kit/sound.ts";

/** Tells the player why a move was refused, with a sound and a bubble that points at an element. */
export function showRefusal(at: Element, reason: string): void {
  playSound("refusal");
  showBubble(at, reason);
}
