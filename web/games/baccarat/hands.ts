import "./hands.css";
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

  constructor(side: Side) {
    const head = div("hand-head", span("hand-name", betName(side)), this.#total);
    const attributes = { class: "hand", role: "group", "aria-label": betName(side), "data-side": side };
    this.element = html("div", attributes, head, div("hand-cards", ...this.#places, this.#natural));
    this.#count();
  }

  /** Puts a card in a place, or clears the place. The total includes the card only after its animation. */
  async lay(place: number, card: string | undefined, entrance?: Entrance): Promise<void> {
    const element = card && cardElement(card);
    const wasFaceDown = this.lying[place] === faceDown;
    setChildren(this.#places[place] ?? div(""), element);
    this.lying[place] = card;
    const turned = this.lying.slice(0, card ? place + 1 : place);
    if (element) await entrance?.(element, wasFaceDown);
    // The card may have been replaced or swept away during its animation.
    if (element && !element.isConnected) return;
    this.#count(card === faceDown || !entrance ? this.lying : turned);
  }

  async sweep(holder?: Element): Promise<void> {
    const cards = [...this.element.querySelectorAll(".card")];
    this.#count([]);
    if (holder) {
      const away = (card: Element): Keyframe[] => [{}, { translate: offsetTo(card, holder), scale: 0.5, opacity: 0 }];
      await Promise.all(cards.map((card) => animate(card, away(card), 320, { easing: "ease-in", fill: "forwards" })));
    }
    for (const place of this.#places) setChildren(place);
    this.lying = [];
  }

  #count(lying = this.lying): void {
    const cards = lying.filter((card): card is string => card !== undefined && card !== faceDown);
    setText(this.#total, cards.length ? String(totalOf(cards)) : "");
    this.#natural.hidden = cards.length !== 2 || totalOf(cards) < 8;
  }
}

/** Both hands, the shoe that the cards come from, and the discard holder that they go to. */
export class Hands {
  readonly shoe = div("shoe", span("card-back"), span("shoe-lip"));
  readonly holder = div("holder", span("card-back"), span("card-back"));
  readonly #hands = { player: new Hand("player"), banker: new Hand("banker") };
  readonly elements = sides.map((side) => this.#hands[side].element);
  /** How long a squeezed card takes to be bent open. With 0 it is turned like any other. */
  squeezeTime = 0;

  /** Updates the felt to show these cards. It deals those that have changed, one by one in dealing order. */
  async show(cards: Cards, winner: string | undefined, skipAnimation: boolean): Promise<void> {
    const laid: Promise<void>[] = [];
    for (const [i, side] of [...sides, ...sides, ...sides].entries()) {
      const place = i + 1;
      const inHand = Math.floor(i / 2);
      const card = cards[side].cards[inHand] ?? (cards.face_down?.includes(place) ? faceDown : undefined);
      if (card === this.#hands[side].lying[inHand]) continue;
      if (!skipAnimation && laid.length > 0) await pause(dealingGap);
      const entrance = skipAnimation ? undefined : this.#entrance(card, cards.squeezed?.includes(place) === true);
      laid.push(this.#hands[side].lay(inHand, card, entrance));
    }
    await Promise.all(laid);
    for (const side of sides) {
      const outcome = winner === side || winner === "tie" ? "won" : "lost";
      setAttributes(this.#hands[side].element, { "data-outcome": winner && outcome });
    }
  }

  async sweep(skipAnimation: boolean): Promise<void> {
    for (const element of this.elements) setAttributes(element, { "data-outcome": false });
    await Promise.all(sides.map((side) => this.#hands[side].sweep(skipAnimation ? undefined : this.holder)));
  }

  #entrance(card: string | undefined, isSqueezed: boolean): Entrance {
    return (element, wasFaceDown) => {
      playSound("card");
      if (card === faceDown) return slideCard(element, this.shoe);
      if (!wasFaceDown) return dealCard(element, this.shoe);
      const spotlight = element.closest(".hands");
      return isSqueezed && this.squeezeTime > 0 && spotlight
        ? squeeze(element, spotlight, this.squeezeTime)
        : turnCard(element, 320);
    };
  }
}
