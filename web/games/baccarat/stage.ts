import "./stage.css";
import { cardBacks, dealCard, playingCard, smallCard } from "../../kit/card.ts";
import { BetCountdown } from "../../kit/countdown.ts";
import { type Child, div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { cents, money } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { callOf } from "./calls.ts";
import { Hands } from "./hands.ts";
import { text } from "./locales/text.ts";
import { WinPlaque } from "./plaque.ts";
import type { LiveTable } from "./table.ts";

/** Shows a label and the last three cards that were taken back or discarded. A face-down card is not identified. */
export const removedCards = (word: string, cards: { card?: string }[]): Child[] => [
  cards.length > 0 && span("", word),
  ...cards.slice(-3).map(({ card }) => (card ? smallCard(card) : span("", text().faceDown))),
];

/** The dealer's half of the felt: the cards, the countdown and the calls. */
export class Stage {
  readonly #hands = new Hands();
  readonly #countdown = new BetCountdown();
  readonly #shoeLine = div("shoe-line");
  readonly #interlude = div("interlude");
  readonly #call = span("call");
  readonly #aside = span("call-aside");
  readonly win = new WinPlaque();
  #interludeKey = "";
  readonly element = div(
    "stage",
    this.#hands.holder,
    this.#hands.shoe,
    this.#shoeLine,
    div("hands", this.#hands.elements[0], div("between", this.#countdown), this.#hands.elements[1], this.#interlude),
    div("calls", this.#call, this.#aside, this.win.element),
  );

  /** Where lost chips go and won chips come from. */
  get dealer(): Element {
    return this.#shoeLine;
  }

  /** Shows the cards first and the announcement afterwards, so that the announcement cannot give them away. */
  async show(table: LiveTable, newRound: boolean, skipAnimation: boolean, onVideo: boolean): Promise<void> {
    // On video, the player has just watched the real card being squeezed.
    this.#hands.squeezeTime = onVideo ? 0 : 1000 * table.rules.squeeze_seconds;
    this.#countdown.run(table.closes_at, table.rules.betting_seconds);
    this.#showShoe(table);
    if (newRound) {
      this.win.show([]);
      this.#showCall(table);
      await this.#hands.sweep(skipAnimation);
    }
    await this.#hands.show(table.view, table.view.result.winner, skipAnimation);
    setAttributes(this.element, { "data-phase": table.phase });
    this.#showCall(table);
    await this.#showInterlude(table, skipAnimation);
  }

  #showShoe({ view, rules }: LiveTable): void {
    const until = rules.terms.side_bets_until_round;
    const hasBegun = view.round_in_shoe > 0;
    const sideBets = view.side_bets_open ? until > 0 && text().sideBetsUntil(until) : text().sideBetsClosed;
    const sideBetsNote = hasBegun && sideBets && span("", sideBets);
    setChildren(
      this.#shoeLine,
      hasBegun && span("", text().shoeAndRound(view.shoe.number, view.round_in_shoe)),
      view.shoe.cut_card_out ? span("cut-card", text().lastRound) : sideBetsNote,
    );
  }

  #showCall(table: LiveTable): void {
    const { result, discards, taken_back } = table.view;
    setAttributes(this.#call, { "data-winner": result.winner });
    setText(this.#call, callOf(table));
    if (result.void_reason) {
      setChildren(this.#aside, `${words().allStakesBack} · `, html("bdi", {}, result.void_reason));
    } else if (result.winners) {
      setChildren(this.#aside, text().winners(result.winners.players, money(cents(result.winners.amount))));
    } else
      setChildren(
        this.#aside,
        ...removedCards(text().takenBack, taken_back),
        ...removedCards(text().discarded, discards),
      );
  }

  /** Between shoes, shows the shuffle and then the burn card in place of the hands. */
  async #showInterlude({ phase, view }: LiveTable, skipAnimation: boolean): Promise<void> {
    const burnCard = phase === "ready" ? view.shoe.burn_card : undefined;
    const key = phase === "shuffling" ? phase : (burnCard ?? "");
    if (key === this.#interludeKey) return;
    this.#interludeKey = key;
    if (!burnCard) {
      setChildren(this.#interlude, key && div("shuffle", ...cardBacks(10)));
      return;
    }
    const shown = playingCard(burnCard);
    setChildren(this.#interlude, shown, div("burnt", ...cardBacks(view.shoe.burnt)));
    if (!skipAnimation) await dealCard(shown, this.#hands.shoe);
  }
}
