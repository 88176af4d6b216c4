import "./squeeze.css";
import { playingCard } from "./card.ts";
import { span } from "./dom.ts";
import { animate, toward } from "./motion.ts";

/** How far the card is bent, and when: it stops at the first pips, and again at the middle. */
const bends = [
  [0, 0],
  [0.12, 0],
  [0.3, 0.26],
  [0.42, 0.27],
  [0.6, 0.46],
  [0.72, 0.47],
  [0.84, 1],
  [1, 1],
];

/** Covers a card with a copy that can be bent. */
function bend(card: HTMLElement): HTMLElement {
  const face = card.querySelector(".card-face")?.cloneNode(true);
  return card.appendChild(
    span("bent", span("card-back"), span("bent-flap", face, span("bent-thumbs")), span("bent-fold")),
  );
}

/** A card in mid-squeeze, for a picture. */
export function halfBent(name: string): HTMLElement {
  const card = playingCard(name);
  bend(card).style.setProperty("--bend", "0.38");
  return card;
}

/** Plays a card that is face up as being lifted to `spotlight` and bent open from its edge, with thumbs on its corners. */
export async function squeeze(card: HTMLElement, spotlight: Element, duration: number): Promise<void> {
  const lifted = { translate: toward(card, spotlight), scale: 1.7, rotate: "0deg" };
  const bent = bend(card);
  void animate(card, [{}, { ...lifted, offset: 0.12 }, { ...lifted, offset: 0.92 }, {}], duration, {
    easing: "linear",
  });
  const frames = bends.map(([offset, share]) => ({ offset, "--bend": share, easing: "ease-in-out" }));
  await animate(bent, frames, duration, { easing: "linear", fill: "both" });
  bent.remove();
}
