import "./squeeze.css";
import { words } from "../locales/words.ts";
import { playingCard } from "./card.ts";
import { html, span } from "./dom.ts";
import { animate, offsetTo } from "./motion.ts";
import { letPlayerPeel } from "./peel.ts";

/**
 * Keyframes as [share of the time, share of the card that is bent]. The squeeze pauses at the first pips and at the
 * middle.
 */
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

/** Returns a still picture of a card in mid-squeeze, for the lobby. */
export function halfBent(name: string): HTMLElement {
  const card = playingCard(name);
  bend(card).style.setProperty("--bend", "0.38");
  return card;
}

/**
 * Animates a squeeze: the card is lifted to `spotlight` and bent open from its edge, with thumbs over its corners. The
 * player can take over and bend it by hand, but that makes the squeeze neither longer nor shorter. The card must
 * already be face up in the DOM.
 */
export async function squeeze(card: HTMLElement, spotlight: Element, duration: number): Promise<void> {
  const lifted = { translate: offsetTo(card, spotlight), scale: 1.7, rotate: "0deg" };
  const bent = bend(card);
  const over = new AbortController();
  const hint = card.appendChild(html("span", { class: "squeeze-hint", "aria-hidden": "true" }, words().squeezeHint));
  const onTakeOver = (): void => {
    bent.hidden = true;
    hint.remove();
  };
  letPlayerPeel(card, onTakeOver, over.signal);
  void animate(card, [{}, { ...lifted, offset: 0.12 }, { ...lifted, offset: 0.92 }, {}], duration, {
    easing: "linear",
  });
  // Once the card is open, the hint would only cover its rank.
  void animate(
    hint,
    [{ opacity: 1 }, { opacity: 1, offset: 0.72 }, { opacity: 0, offset: 0.8 }, { opacity: 0 }],
    duration,
    {
      easing: "linear",
      fill: "both",
    },
  );
  const frames = bends.map(([offset, share]) => ({ offset, "--bend": share, easing: "ease-in-out" }));
  await animate(bent, frames, duration, { easing: "linear", fill: "both" });
  over.abort();
  hint.remove();
  bent.remove();
}
