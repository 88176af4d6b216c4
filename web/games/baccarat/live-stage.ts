import { cardBacks, dealCard, playingCard, smallCard } from "../../kit/card.ts";
import { BetCountdown } from "../../kit/countdown.ts";
import { div, setChildren, span } from "../../kit/dom.ts";
import { cents, money } from "../../locales/format.ts";
import type { Winners } from "../../wire.ts";
import { callOf, voidNote } from "./calls.ts";
import { sideAt } from "./coup.ts";
import { text } from "./locales/text.ts";
import { isNewDeal, type LiveModel, ownBets, shownTable } from "./model.ts";
import { removedCards, Stage, shufflingPile } from "./stage.ts";
import type { LiveTable } from "./table.ts";
import { WinnerList } from "./winners.ts";

/** At a table with a card-reading shoe, returns the face-up cards that the dealer had to enter by hand. */
function typedCards({ view }: LiveTable): string[] {
  return (view.reader.typed ?? []).flatMap((place) => {
    const card = view[sideAt(place)].cards[Math.floor((place - 1) / 2)];
    return card && !view.face_down.includes(place) ? [card] : [];
  });
}

/** A live table's stage. It adds the countdown, the burn card and the round's winners. */
export class LiveStage extends Stage {
  readonly #countdown = new BetCountdown();
  readonly #winners = new WinnerList();
  /** What the interlude shows: "shuffling", the burn card, or "" for nothing. */
  #shownInterlude = "";

  constructor() {
    super();
    this.putBetweenHands(this.#countdown);
    this.shoeLine.before(this.#winners.element);
  }

  async animate(from: LiveModel, to: LiveModel, onVideo: boolean): Promise<void> {
    // Betting does not wait for the old cards to leave.
    if (isNewDeal(from, to)) void this.hands.sweep();
    // On video, the player has just watched the real card being squeezed.
    await this.hands.deal(to.table.view, onVideo ? 0 : 1000 * to.table.rules.squeeze_seconds);
  }

  render(model: LiveModel, isQuiet: boolean): void {
    const table = shownTable(model);
    const isPaid = table.phase === "paid";
    this.showCall(table.phase, callOf(table), table.view.result.winner);
    this.#countdown.run(table.closes_at, table.rules.betting_seconds);
    this.hands.draw(table.view, table.view.result.winner);
    this.#showShoe(table);
    this.#showAside(table, isPaid ? model.winners : undefined);
    // A voided round shows its reason in the plaque's place.
    this.win.show((isPaid && ownBets(model).settled) || []);
    this.#winners.show(isPaid ? model.winners : undefined);
    this.#showInterlude(table, isQuiet);
  }

  #showShoe({ view, rules }: LiveTable): void {
    const until = rules.terms.side_bets_until_round;
    const hasBegun = view.round_in_shoe > 0;
    const sideBets = view.side_bets_open ? until > 0 && text().sideBetsUntil(until) : text().sideBetsClosed;
    const sideBetsNote = hasBegun && sideBets && span("", sideBets);
    setChildren(
      this.shoeLine,
      hasBegun && span("", text().shoeAndRound(view.shoe.number, view.round_in_shoe)),
      view.shoe.cut_card_out ? span("cut-card", text().lastRound) : sideBetsNote,
    );
  }

  #showAside(table: LiveTable, winners: Winners | undefined): void {
    const { result, discards, taken_back } = table.view;
    if (result.void_reason) {
      setChildren(this.aside, ...voidNote(result.void_reason));
    } else if (winners) {
      setChildren(this.aside, text().winners(winners.players, money(cents(winners.amount))));
    } else {
      const takenBack = removedCards(text().takenBack, taken_back);
      const typed = typedCards(table).map(smallCard);
      const byHand = typed.length > 0 ? [span("", text().entry.typed), ...typed] : [];
      setChildren(this.aside, ...takenBack, ...removedCards(text().discarded, discards), ...byHand);
    }
  }

  /** Between shoes, shows the shuffle and then the burn card in place of the hands. */
  #showInterlude({ phase, view }: LiveTable, isQuiet: boolean): void {
    const burnCard = phase === "ready" ? view.shoe.burn_card : undefined;
    const key = phase === "shuffling" ? phase : (burnCard ?? "");
    if (key === this.#shownInterlude) return;
    this.#shownInterlude = key;
    if (!burnCard) {
      setChildren(this.interlude, key && shufflingPile());
      return;
    }
    const shown = playingCard(burnCard);
    setChildren(this.interlude, shown, div("burnt", ...cardBacks(view.shoe.burnt)));
    if (!isQuiet) void dealCard(shown, this.hands.shoe);
  }
}
