import "./hands.css";
import { backs, deal, playingCard, slide, turn } from "../../kit/card.ts";
import { div, fill, html, set, span, write } from "../../kit/dom.ts";
import { animate, pause, toward } from "../../kit/motion.ts";
import { play } from "../../kit/sound.ts";
import { squeeze } from "../../kit/squeeze.ts";
import { type Side, sides, totalOf } from "./coup.ts";
import { text } from "./locales/text.ts";
import { betName } from "./table.ts";

/** The gap between cards that arrive together. */
const dealingGap = 260;
const faceDown = "face down";

/** The cards on a table. Places run from 1 to 6, in the order of the deal. */
export type Cards = Record<Side, { cards: string[] }> & { face_down?: number[]; squeezed?: number[] };

/** Acts out the coming of a card, which may have been lying there face down. */
type Entrance = (card: HTMLElement, wasFaceDown: boolean) => Promise<void>;

/** One side's place on the felt. */
class Hand {
  readonly element: HTMLElement;
  readonly #total = span("hand-total");
  readonly #natural = span("hand-natural", text().natural);
  readonly #places = [div("card-place"), div("card-place"), div("card-place third")];
  /** For each place a card, `faceDown` or nothing. */
  lying: (string | undefined)[] = [];

  constructor(side: Side) {
    const head = div("hand-head", span("hand-name", betName(side)), this.#total);
    const attributes = { class: "hand", role: "group", "aria-label": betName(side), "data-side": side };
    this.element = html("div", attributes, head, div("hand-cards", ...this.#places, this.#natural));
    this.#count();
  }

  /** A card is counted only once it is turned. */
  async lay(place: number, card: string | undefined, entrance?: Entrance): Promise<void> {
    const [back] = backs(1).map((each) => set(each, { role: "img", "aria-label": text().faceDown }));
    const element = card && (card === faceDown ? back : playingCard(card));
    const wasFaceDown = this.lying[place] === faceDown;
    fill(this.#places[place] ?? div(""), element);
    this.lying[place] = card;
    const turned = this.lying.slice(0, card ? place + 1 : place);
    if (element) await entrance?.(element, wasFaceDown);
    if (!element || element.isConnected) this.#count(card === faceDown || !entrance ? this.lying : turned);
  }

  async sweep(holder?: Element): Promise<void> {
    const cards = [...this.element.querySelectorAll(".card")];
    this.#count([]);
    if (holder) {
      const away = (card: Element): Keyframe[] => [{}, { translate: toward(card, holder), scale: 0.5, opacity: 0 }];
      await Promise.all(cards.map((card) => animate(card, away(card), 320, { easing: "ease-in", fill: "forwards" })));
    }
    for (const place of this.#places) fill(place);
    this.lying = [];
  }

  #count(lying = this.lying): void {
    const cards = lying.filter((card): card is string => card !== undefined && card !== faceDown);
    write(this.#total, cards.length ? String(totalOf(cards)) : "");
    this.#natural.hidden = cards.length !== 2 || totalOf(cards) < 8;
  }
}

/** Both hands, the shoe that the cards come from and the holder that they go to. */
export class Hands {
  readonly shoe = div("shoe", span("card-back"), span("shoe-lip"));
  readonly holder = div("holder", span("card-back"), span("card-back"));
  readonly #hands = { player: new Hand("player"), banker: new Hand("banker") };
  readonly elements = sides.map((side) => this.#hands[side].element);
  /** How long a squeezed card takes to be bent open. With 0 it is turned like any other. */
  squeezeTime = 0;

  /** Brings the felt in line with the cards, one by one in the order of the deal. */
  async show(cards: Cards, winner: string | undefined, atOnce: boolean): Promise<void> {
    const laid: Promise<void>[] = [];
    for (const [i, side] of [...sides, ...sides, ...sides].entries()) {
      const [place, inHand] = [i + 1, Math.floor(i / 2)];
      const card = cards[side].cards[inHand] ?? (cards.face_down?.includes(place) ? faceDown : undefined);
      if (card === this.#hands[side].lying[inHand]) continue;
      if (!atOnce && laid.length > 0) await pause(dealingGap);
      const entrance = atOnce ? undefined : this.#entrance(card, cards.squeezed?.includes(place) === true);
      laid.push(this.#hands[side].lay(inHand, card, entrance));
    }
    await Promise.all(laid);
    for (const side of sides) {
      const outcome = winner === side || winner === "tie" ? "won" : "lost";
      set(this.#hands[side].element, { "data-outcome": winner && outcome });
    }
  }

  async sweep(atOnce: boolean): Promise<void> {
    for (const element of this.elements) set(element, { "data-outcome": false });
    await Promise.all(sides.map((side) => this.#hands[side].sweep(atOnce ? undefined : this.holder)));
  }

  #entrance(card: string | undefined, isSqueezed: boolean): Entrance {
    return (element, wasFaceDown) => {
      play("card");
      if (card === faceDown) return slide(element, this.shoe);
      if (!wasFaceDown) return deal(element, this.shoe);
      const spotlight = element.closest(".hands");
      return isSqueezed && this.squeezeTime > 0 && spotlight
        ? squeeze(element, spotlight, this.squeezeTime)
        : turn(element, 320);
    };
  }
}
