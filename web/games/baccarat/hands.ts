import "./hands.css";
import "./shoe.css";
import { cardBacks, dealCard, playingCard, slideCard, turnCard } from "../../kit/card.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { animate, offsetTo, pause } from "../../kit/motion.ts";
import { playSound } from "../../kit/sound.ts";
import { squeeze } from "../../kit/squeeze.ts";
import { type Side, sides, totalOf } from "./coup.ts";
import { text } from "./locales/text.ts";
import { betName } from "./table.ts";

/** The pause between cards that arrive in one message, in milliseconds. */
const dealingGap = 260;
const faceDown = "face down";

/** The cards on a table. `face_down` and `squeezed` list places, which are numbered 1 to 6 in dealing order. */
export type Cards = Record<Side, { cards: string[] }> & { face_down?: number[]; squeezed?: number[] };

/** Animates a card's arrival. With `wasFaceDown`, the card was already in its place and is being turned. */
type Entrance = (card: HTMLElement, wasFaceDown: boolean) => Promise<void>;

function cardElement(card: string): HTMLElement | undefined {
  if (card !== faceDown) return playingCard(card);
  const [back] = cardBacks(1);
  return back && setAttributes(back, { role: "img", "aria-label": text().faceDown });
}

/** The cards and total of Player or of Banker. */
class Hand {
  readonly element: HTMLElement;
  readonly #total = span("hand-total");
  readonly #natural = span("hand-natural", text().natural);
  readonly #places = [div("card-place"), div("card-place"), div("card-place third")];
  /** What lies in each of the hand's three places: a card, `faceDown` or undefined. */
  lying: (string | undefined)[] = [];
  /** The places whose cards are still being dealt or turned. They do not count yet. */
  readonly #moving = new Set<number>();

  constructor(side: Side) {
    const head = div("hand-head", span("hand-name", betName(side)), this.#total);
    const attributes = { class: "hand", role: "group", "aria-label": betName(side), "data-side": side };
    this.element = html("div", attributes, head, div("hand-cards", ...this.#places, this.#natural));
    this.#showTotal();
  }

  /** Puts a card in a place, or clears the place. The total includes the card only after its entrance. */
  async lay(place: number, card: string | undefined, entrance?: Entrance): Promise<void> {
    const element = card && cardElement(card);
    const wasFaceDown = this.lying[place] === faceDown;
    const outline = this.#places[place];
    if (outline) setChildren(outline, element);
    this.lying[place] = card;
    if (element && entrance) {
      this.#moving.add(place);
      this.#showTotal();
      await entrance(element, wasFaceDown);
      this.#moving.delete(place);
    }
    this.#showTotal();
  }

  /** Empties the hand at once. Its cards stay visible only on their way to the holder. */
  async sweep(holder: Element): Promise<void> {
    const cards = [...this.element.querySelectorAll(".card")];
    this.lying = [];
    this.#showTotal();
    const away = (card: Element): Keyframe[] => [{}, { translate: offsetTo(card, holder), scale: 0.5, opacity: 0 }];
    await Promise.all(cards.map((card) => animate(card, away(card), 320, { easing: "ease-in", fill: "forwards" })));
    for (const card of cards) card.remove();
  }

  /** Shows the total of the cards that lie face up, and whether they are a natural. */
  #showTotal(): void {
    const cards = this.lying.filter(
      (card, place): card is string => card !== undefined && card !== faceDown && !this.#moving.has(place),
    );
    setText(this.#total, cards.length ? String(totalOf(cards)) : "");
    const isFirstTwo = cards.length === 2 && cards.every((card, place) => card === this.lying[place]);
    this.#natural.hidden = !isFirstTwo || totalOf(cards) < 8;
  }
}

export const noCards: Cards = { player: { cards: [] }, banker: { cards: [] } };

/** Both hands, the shoe that the cards come from, and the discard holder that they go to. */
export class Hands {
  readonly shoe = div("shoe", span("card-back"), span("shoe-lip"));
  readonly holder = div("holder", span("card-back"), span("card-back"));
  readonly #hands = { player: new Hand("player"), banker: new Hand("banker") };
  readonly elements = sides.map((side) => this.#hands[side].element);
  readonly #isSilent: boolean;
  #isDealing = false;

  constructor(isSilent = false) {
    this.#isSilent = isSilent;
  }

  /** Shows these cards at once. It does nothing while `deal` is running, because `deal` is showing newer cards. */
  draw(cards: Cards, winner: string | undefined): void {
    if (this.#isDealing) return;
    for (const { hand, inHand, card } of this.#changesTo(cards)) void hand.lay(inHand, card);
    for (const side of sides) {
      const outcome = winner === side || winner === "tie" ? "won" : "lost";
      setAttributes(this.#hands[side].element, { "data-outcome": winner && outcome });
    }
  }

  /**
   * Deals or turns the cards that have changed, one by one in dealing order. `squeezeTime` is how many milliseconds a
   * squeezed card takes to be bent open. With 0 it is turned like any other.
   */
  async deal(cards: Cards, squeezeTime = 0): Promise<void> {
    this.#isDealing = true;
    const laid: Promise<void>[] = [];
    for (const { hand, inHand, place, card } of this.#changesTo(cards)) {
      if (laid.length > 0) await pause(dealingGap);
      laid.push(hand.lay(inHand, card, this.#entrance(card, cards.squeezed?.includes(place) ? squeezeTime : 0)));
    }
    await Promise.all(laid);
    this.#isDealing = false;
  }

  async sweep(): Promise<void> {
    for (const element of this.elements) setAttributes(element, { "data-outcome": false });
    await Promise.all(sides.map((side) => this.#hands[side].sweep(this.holder)));
  }

  #changesTo(cards: Cards): { hand: Hand; inHand: number; place: number; card: string | undefined }[] {
    const places = [...sides, ...sides, ...sides].map((side, i) => {
      const place = i + 1;
      const inHand = Math.floor(i / 2);
      const card = cards[side].cards[inHand] ?? (cards.face_down?.includes(place) ? faceDown : undefined);
      return { hand: this.#hands[side], inHand, place, card };
    });
    return places.filter(({ hand, inHand, card }) => card !== hand.lying[inHand]);
  }

  #entrance(card: string | undefined, squeezeTime: number): Entrance {
    return (element, wasFaceDown) => {
      if (!this.#isSilent) playSound("card");
      if (card === faceDown) return slideCard(element, this.shoe);
      if (!wasFaceDown) return dealCard(element, this.shoe);
      const spotlight = element.closest(".hands");
      return squeezeTime > 0 && spotlight ? squeeze(element, spotlight, squeezeTime) : turnCard(element, 320);
    };
  }
}
