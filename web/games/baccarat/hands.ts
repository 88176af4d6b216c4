import "./hands.css";
import { deal, playingCard } from "../../kit/card.ts";
import { div, fill, html, set, span, write } from "../../kit/dom.ts";
import { animate, pause, toward } from "../../kit/motion.ts";
import { play } from "../../kit/sound.ts";
import { type Side, sides, totalOf } from "./coup.ts";
import { text } from "./locales/text.ts";
import { betName } from "./table.ts";

/** The gap between cards that arrive together. */
const dealingGap = 260;

/** One side's place on the felt. */
class Hand {
  readonly element: HTMLElement;
  readonly #total = span("hand-total");
  readonly #natural = span("hand-natural", text().natural);
  readonly #places = [div("card-place"), div("card-place"), div("card-place third")];
  cards: string[] = [];

  constructor(side: Side) {
    const head = div("hand-head", span("hand-name", betName(side)), this.#total);
    const attributes = { class: "hand", role: "group", "aria-label": betName(side), "data-side": side };
    this.element = html("div", attributes, head, div("hand-cards", ...this.#places, this.#natural));
    this.#count([]);
  }

  /** Lays the next card. With a shoe it is dealt from there, and counted once it is turned. */
  async lay(card: string, shoe?: Element): Promise<void> {
    const element = playingCard(card);
    this.#places[this.cards.length]?.append(element);
    const cards = [...this.cards, card];
    this.cards = cards;
    if (shoe) await deal(element, shoe);
    if (element.isConnected) this.#count(cards);
  }

  async sweep(holder?: Element): Promise<void> {
    const cards = [...this.element.querySelectorAll(".card")];
    this.#count([]);
    if (holder) {
      const away = (card: Element): Keyframe[] => [{}, { translate: toward(card, holder), scale: 0.5, opacity: 0 }];
      await Promise.all(cards.map((card) => animate(card, away(card), 320, { easing: "ease-in", fill: "forwards" })));
    }
    for (const place of this.#places) fill(place);
    this.cards = [];
  }

  #count(cards: string[]): void {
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

  /** Brings the felt in line with the view, card by card in the order of the deal. */
  async show(view: Record<Side, { cards: string[] }>, winner: string | undefined, atOnce: boolean): Promise<void> {
    const stays = (side: Side): boolean => this.#hands[side].cards.every((card, i) => view[side].cards[i] === card);
    if (!sides.every(stays)) await this.sweep(atOnce);
    const laid: Promise<void>[] = [];
    for (const place of [0, 1, 2]) {
      for (const side of sides) {
        const card = view[side].cards[place];
        if (!card || this.#hands[side].cards.length > place) continue;
        if (!atOnce && laid.length > 0) await pause(dealingGap);
        if (!atOnce) play("card");
        laid.push(this.#hands[side].lay(card, atOnce ? undefined : this.shoe));
      }
    }
    await Promise.all(laid);

    for (const side of sides) {
      set(this.#hands[side].element, {
        "data-outcome": winner && (winner === side || winner === "tie" ? "won" : "lost"),
      });
    }
  }

  async sweep(atOnce: boolean): Promise<void> {
    for (const element of this.elements) set(element, { "data-outcome": false });
    await Promise.all(sides.map((side) => this.#hands[side].sweep(atOnce ? undefined : this.holder)));
  }
}
