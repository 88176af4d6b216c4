import { setChildren, span } from "../../kit/dom.ts";
import { pause } from "../../kit/motion.ts";
import { playSound } from "../../kit/sound.ts";
import type { SoloRound, SoloView } from "../../wire.ts";
import { resultOf, voidNote } from "../baccarat/calls.ts";
import { sides } from "../baccarat/coup.ts";
import { noCards } from "../baccarat/hands.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { Stage, shufflingPile } from "../baccarat/stage.ts";

// Both times are in milliseconds.
const beforeThirdCard = 350;
const shuffleTime = 1300;

/** A solo table's stage. The server sends a whole round at once, so this class paces the deal. */
export class SoloStage extends Stage {
  /** Shows a round that has been dealt or, without one, an empty felt before the shoe's next round. */
  draw(view: SoloView, round: SoloRound | undefined): void {
    const { phases, lastRound } = baccaratText();
    if (!round) {
      this.hands.draw(noCards, undefined);
      this.#start(view.shoe.number, view.roads.length + 1, "betting", phases.betting);
      return;
    }
    const winner = round.void_reason ? undefined : round.winner;
    this.hands.draw(round, winner);
    this.#showShoeAndRound(round.shoe, round.in_shoe);
    if (round.ended_shoe) this.shoeLine.append(span("cut-card", lastRound));
    this.showCall(winner ? "paid" : "void", winner ? resultOf(winner, round) : phases.void, winner);
    setChildren(this.aside, ...voidNote(round.void_reason));
    this.win.show(winner ? round.bets : []);
  }

  sweep(): Promise<void> {
    return this.hands.sweep();
  }

  /** Deals a round's cards. It does not show the result, which `draw` does afterwards. */
  async deal(round: SoloRound): Promise<void> {
    const { draws, phases } = baccaratText();
    this.#start(round.shoe, round.in_shoe, "dealing", phases.dealing);
    await this.sweep();
    const laid = {
      player: { cards: round.player.cards.slice(0, 2) },
      banker: { cards: round.banker.cards.slice(0, 2) },
    };
    await this.hands.deal(laid);
    for (const side of sides.filter((each) => round[each].cards.length > 2)) {
      this.showCall("dealing", draws[side]);
      await pause(beforeThirdCard);
      laid[side] = round[side];
      await this.hands.deal(laid);
    }
  }

  async shuffle(shoe: number): Promise<void> {
    void this.sweep();
    this.#start(shoe, 1, "shuffling", baccaratText().phases.shuffling);
    setChildren(this.interlude, shufflingPile());
    playSound("shuffle");
    await pause(shuffleTime);
    setChildren(this.interlude);
  }

  /** Removes the last round's result, and announces what comes next. */
  #start(shoe: number, round: number, phase: string, call: string): void {
    this.win.show([]);
    setChildren(this.aside);
    this.#showShoeAndRound(shoe, round);
    this.showCall(phase, call);
  }

  #showShoeAndRound(shoe: number, round: number): void {
    setChildren(this.shoeLine, span("", baccaratText().shoeAndRound(shoe, round)));
  }
}
