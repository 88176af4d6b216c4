import "./peel.css";
import { cardHeight, cardWidth, type Fold, fold, gripAt, type Point, pulled } from "../model/fold.ts";
import { setAttributes, span } from "./dom.ts";

/** Once this share of a card is lifted, it falls open. */
const opensAt = 0.55;

const polygon = (outline: Point[]): string =>
  outline.length < 3
    ? "inset(50%)"
    : `polygon(${outline.map(([x, y]) => `${(100 * x) / cardWidth}% ${(100 * y) / cardHeight}%`).join()})`;

/** A copy of a card that lies face down, and that can be folded back along any line. */
class PeeledCard {
  readonly element: HTMLElement;
  readonly #back = span("card-back");
  readonly #flap: HTMLElement;

  constructor(card: HTMLElement) {
    this.#flap = span("peel-flap", card.querySelector(".card-face")?.cloneNode(true));
    this.element = span("peel", this.#back, span("peel-shadow", this.#flap));
  }

  show({ lying, lifted, share, reflection }: Fold): void {
    const [a, b, c, d, e, f] = reflection;
    const pixels = this.element.offsetWidth / cardWidth;
    this.#back.style.clipPath = polygon(lying);
    // The face is on the underside, so seen from above it is mirrored before the fold mirrors it again.
    this.#flap.style.clipPath = polygon(lifted.map(([x, y]) => [cardWidth - x, y]));
    this.#flap.style.transform = `matrix(${[a, b, c, d, e * pixels, f * pixels]}) translateX(100%) scaleX(-1)`;
    if (share >= opensAt) setAttributes(this.element, { "data-open": true });
  }
}

/**
 * Lets the player drag a card open from a side or a corner, until `until` is aborted. A card that is let go too early
 * falls back. `onTakeOver` is called at each touch.
 */
export function letPlayerPeel(card: HTMLElement, onTakeOver: () => void, until: AbortSignal): void {
  const peeled = new PeeledCard(card);
  let drag: { start: Point; grip: Point } | undefined;
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { x, y, width, height } = card.getBoundingClientRect();
    return [((clientX - x) / width) * cardWidth, ((clientY - y) / height) * cardHeight];
  };
  const release = (): void => {
    drag = undefined;
    peeled.show(fold([0, 0], [0, 0]));
  };
  const grab = (event: PointerEvent): void => {
    event.preventDefault();
    card.setPointerCapture(event.pointerId);
    card.append(peeled.element);
    release();
    drag = { start: pointOf(event), grip: gripAt(pointOf(event)) };
    onTakeOver();
  };
  const move = (event: PointerEvent): void => {
    if (!drag) return;
    const [x, y] = pointOf(event);
    peeled.show(fold(drag.grip, pulled(drag.grip, [x - drag.start[0], y - drag.start[1]])));
  };
  card.addEventListener("pointerdown", grab, { signal: until });
  card.addEventListener("pointermove", move, { signal: until });
  card.addEventListener("lostpointercapture", release, { signal: until });
  card.classList.add("peelable");
  until.addEventListener("abort", () => {
    card.classList.remove("peelable");
    peeled.element.remove();
  });
}
