import "./stage.css";
import { backs, deal, playingCard, smallCard } from "../../kit/card.ts";
import { BetCountdown } from "../../kit/countdown.ts";
import { type Child, div, fill, html, set, span, write } from "../../kit/dom.ts";
import { cents, money } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { callOf } from "./calls.ts";
import { Hands } from "./hands.ts";
import { text } from "./locales/text.ts";
import { WinPlaque } from "./plaque.ts";
import type { LiveTable } from "./table.ts";

/** The last few cards that were taken back or discarded, under a word for them. One that lay face down has no name. */
export const mishaps = (word: string, cards: { card?: string }[]): Child[] => [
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

  /** The call changes only once the cards that it speaks of are turned. */
  async show(table: LiveTable, newRound: boolean, atOnce: boolean, onVideo: boolean): Promise<void> {
    // On video, the player has just watched the real card being squeezed.
    this.#hands.squeezeTime = onVideo ? 0 : 1000 * table.rules.squeeze_seconds;
    this.#countdown.run(table.closes_at, table.rules.betting_seconds);
    this.#showShoe(table);
    if (newRound) {
      this.win.show([]);
      this.#showCall(table);
      await this.#hands.sweep(atOnce);
    }
    await this.#hands.show(table.view, table.view.result.winner, atOnce);
    set(this.element, { "data-phase": table.phase });
    this.#showCall(table);
    await this.#showInterlude(table, atOnce);
  }

  #showShoe({ view, rules }: LiveTable): void {
    const until = rules.terms.side_bets_until_round;
    const sideBets = view.side_bets_open ? until > 0 && text().sideBetsUntil(until) : text().sideBetsClosed;
    fill(
      this.#shoeLine,
      view.round_in_shoe > 0 && span("", text().shoeAndRound(view.shoe.number, view.round_in_shoe)),
      view.shoe.cut_card_out
        ? span("cut-card", text().lastRound)
        : view.round_in_shoe > 0 && sideBets && span("", sideBets),
    );
  }

  #showCall(table: LiveTable): void {
    const { result, discards, taken_back } = table.view;
    write(set(this.#call, { "data-winner": result.winner }), callOf(table));
    if (result.void_reason) fill(this.#aside, `${words().allStakesBack} · `, html("bdi", {}, result.void_reason));
    else if (result.winners)
      fill(this.#aside, text().winners(result.winners.players, money(cents(result.winners.amount))));
    else fill(this.#aside, ...mishaps(text().takenBack, taken_back), ...mishaps(text().discarded, discards));
  }

  /** Between shoes the hands make way for the shuffle, and then for the burn card. */
  async #showInterlude({ phase, view }: LiveTable, atOnce: boolean): Promise<void> {
    const burnCard = phase === "ready" ? view.shoe.burn_card : undefined;
    const key = phase === "shuffling" ? phase : (burnCard ?? "");
    if (key === this.#interludeKey) return;
    this.#interludeKey = key;
    if (!burnCard) {
      fill(this.#interlude, key && div("shuffle", ...backs(10)));
      return;
    }
    const shown = playingCard(burnCard);
    fill(this.#interlude, shown, div("burnt", ...backs(view.shoe.burnt)));
    if (!atOnce) await deal(shown, this.#hands.shoe);
  }
}
