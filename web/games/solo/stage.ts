import "../baccarat/stage.css";
import { cardBacks } from "../../kit/card.ts";
import { div, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { pause } from "../../kit/motion.ts";
import { playSound } from "../../kit/sound.ts";
import type { SoloRound, SoloView } from "../../wire.ts";
import { resultOf, voidNote } from "../baccarat/calls.ts";
import { sides } from "../baccarat/coup.ts";
import { Hands, noCards } from "../baccarat/hands.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { WinPlaque } from "../baccarat/plaque.ts";

const beforeThirdCard = 350;
const shuffleTime = 1300;

/** The dealer's half of the felt. */
export class Stage {
  readonly #hands = new Hands();
  readonly #shoeLine = div("shoe-line");
  readonly #interlude = div("interlude");
  readonly #call = span("call");
  readonly #aside = span("call-aside");
  readonly #win = new WinPlaque();
  readonly element = div(
    "stage",
    this.#hands.holder,
    this.#hands.shoe,
    this.#shoeLine,
    div(
      "hands",
      this.#hands.elements[0],
      div("between", setAttributes(span(""), { hidden: true })),
      this.#hands.elements[1],
      this.#interlude,
    ),
    div("calls", this.#call, this.#aside, this.#win.element),
  );

  /** Where lost chips go and won chips come from. */
  get dealer(): Element {
    return this.#shoeLine;
  }

  /** Shows a round that has been dealt or, without one, an empty felt before the shoe's next round. */
  draw(view: SoloView, round: SoloRound | undefined): void {
    const { phases, lastRound } = baccaratText();
    if (!round) {
      this.#hands.draw(noCards, undefined);
      this.#start(view.shoe.number, view.roads.length + 1, "betting", phases.betting);
      return;
    }
    const winner = round.void_reason ? undefined : round.winner;
    this.#hands.draw(round, winner);
    this.#showPlace(round.shoe, round.in_shoe);
    if (round.ended_shoe) this.#shoeLine.append(span("cut-card", lastRound));
    this.#say(winner ? "paid" : "void", winner ? resultOf(winner, round) : phases.void, winner);
    setChildren(this.#aside, ...voidNote(round.void_reason));
    this.#win.show(winner ? round.bets : []);
  }

  sweep(): Promise<void> {
    return this.#hands.sweep();
  }

  /** Deals a round's cards, and stops short of its result. */
  async deal(round: SoloRound): Promise<void> {
    const { draws, phases } = baccaratText();
    this.#start(round.shoe, round.in_shoe, "dealing", phases.dealing);
    await this.sweep();
    const laid = {
      player: { cards: round.player.cards.slice(0, 2) },
      banker: { cards: round.banker.cards.slice(0, 2) },
    };
    await this.#hands.deal(laid);
    for (const side of sides.filter((each) => round[each].cards.length > 2)) {
      this.#say("dealing", draws[side]);
      await pause(beforeThirdCard);
      laid[side] = round[side];
      await this.#hands.deal(laid);
    }
  }

  async shuffle(shoe: number): Promise<void> {
    void this.sweep();
    this.#start(shoe, 1, "shuffling", baccaratText().phases.shuffling);
    setChildren(this.#interlude, div("shuffle", ...cardBacks(10)));
    playSound("shuffle");
    await pause(shuffleTime);
    setChildren(this.#interlude);
  }

  /** Removes the last round's result, and announces what comes next. */
  #start(shoe: number, round: number, phase: string, call: string): void {
    this.#win.show([]);
    setChildren(this.#aside);
    this.#showPlace(shoe, round);
    this.#say(phase, call);
  }

  #showPlace(shoe: number, round: number): void {
    setChildren(this.#shoeLine, span("", baccaratText().shoeAndRound(shoe, round)));
  }

  #say(phase: string, call: string, winner?: string): void {
    setAttributes(this.element, { "data-phase": phase });
    setAttributes(this.#call, { "data-winner": winner });
    setText(this.#call, call);
  }
}
