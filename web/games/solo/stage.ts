import "../baccarat/stage.css";
import { cardBacks } from "../../kit/card.ts";
import { div, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { pause } from "../../kit/motion.ts";
import { playSound } from "../../kit/sound.ts";
import type { SoloRound } from "../../wire.ts";
import { resultOf } from "../baccarat/calls.ts";
import { sides } from "../baccarat/coup.ts";
import { Hands } from "../baccarat/hands.ts";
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
  readonly #win = new WinPlaque();
  /** Resolves when the last round's cards have been swept away. New cards wait for it. */
  #swept = Promise.resolve();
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
    div("calls", this.#call, this.#win.element),
  );

  /** Where lost chips go and won chips come from. */
  get dealer(): Element {
    return this.#shoeLine;
  }

  /** Clears the felt, and shows the numbers of the shoe and of the coming round. */
  clear(shoe: number, round: number, skipAnimation: boolean): void {
    this.#swept = this.#swept.then(() => this.#hands.sweep(skipAnimation));
    this.#win.show([]);
    this.#say("betting", baccaratText().phases.betting);
    setChildren(this.#shoeLine, span("", baccaratText().shoeAndRound(shoe, round)));
  }

  async deal(round: SoloRound, skipAnimation: boolean): Promise<void> {
    const { draws, phases, lastRound } = baccaratText();
    this.clear(round.shoe, round.in_shoe, skipAnimation);
    this.#say("dealing", phases.dealing);
    await this.#swept;
    const laid = {
      player: { cards: round.player.cards.slice(0, 2) },
      banker: { cards: round.banker.cards.slice(0, 2) },
    };
    await this.#hands.show(laid, undefined, skipAnimation);
    for (const side of sides.filter((each) => round[each].cards.length > 2)) {
      this.#say("dealing", draws[side]);
      if (!skipAnimation) await pause(beforeThirdCard);
      laid[side] = round[side];
      await this.#hands.show(laid, undefined, skipAnimation);
    }
    await this.#hands.show(round, round.winner, skipAnimation);
    this.#say("paid", resultOf(round.winner, round), round.winner);
    this.#win.show(round.bets);
    if (round.ended_shoe) this.#shoeLine.append(span("cut-card", lastRound));
  }

  async shuffle(shoe: number): Promise<void> {
    this.clear(shoe, 1, false);
    this.#say("shuffling", baccaratText().phases.shuffling);
    setChildren(this.#interlude, div("shuffle", ...cardBacks(10)));
    playSound("shuffle");
    await pause(shuffleTime);
    setChildren(this.#interlude);
  }

  #say(phase: string, call: string, winner?: string): void {
    setAttributes(this.element, { "data-phase": phase });
    setAttributes(this.#call, { "data-winner": winner });
    setText(this.#call, call);
  }
}
