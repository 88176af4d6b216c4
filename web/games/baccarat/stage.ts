import "./stage.css";
import { cardBacks, smallCard } from "../../kit/card.ts";
import { type Child, div, setAttributes, setText, span } from "../../kit/dom.ts";
import { Hands } from "./hands.ts";
import { text } from "./locales/text.ts";
import { WinPlaque } from "./plaque.ts";

/** Shows a label and the last three cards that were taken back or discarded. A face-down card is not identified. */
export const removedCards = (word: string, cards: { card?: string }[]): Child[] => [
  cards.length > 0 && span("", word),
  ...cards.slice(-3).map(({ card }) => (card ? smallCard(card) : span("", text().faceDown))),
];

/** Returns a pile of cards that is being shuffled. */
export const shufflingPile = (): HTMLElement => div("shuffle", ...cardBacks(10));

/** The dealer's half of the felt, with the parts that the live and the solo table both have. */
export abstract class Stage {
  readonly element: HTMLElement;
  protected readonly hands = new Hands();
  /** The line above the cards, with the numbers of the shoe and the round. */
  protected readonly shoeLine = div("shoe-line");
  /** Takes the place of the hands between two shoes. */
  protected readonly interlude = div("interlude");
  /** A note below the dealer's announcement. */
  protected readonly aside = span("call-aside");
  protected readonly win = new WinPlaque();
  readonly #call = span("call");
  readonly #between = div("between");

  constructor() {
    const { holder, shoe, elements } = this.hands;
    const [player, banker] = elements;
    const hands = div("hands", player, this.#between, banker, this.interlude);
    const calls = div("calls", this.#call, this.aside, this.win.element);
    this.element = div("stage", holder, shoe, this.shoeLine, hands, calls);
  }

  /** The element to which lost chips fly, and from which won chips come. */
  get dealer(): Element {
    return this.shoeLine;
  }

  protected putBetweenHands(element: Element): void {
    this.#between.append(element);
  }

  /** Shows the dealer's announcement. With a `winner`, it has that side's colour. */
  protected showCall(phase: string, call: string, winner?: string): void {
    setAttributes(this.element, { "data-phase": phase });
    setAttributes(this.#call, { "data-winner": winner });
    setText(this.#call, call);
  }
}
