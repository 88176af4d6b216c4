import "../baccarat/stage.css";
import { backs } from "../../kit/card.ts";
import { div, fill, set, span, write } from "../../kit/dom.ts";
import { pause } from "../../kit/motion.ts";
import { play } from "../../kit/sound.ts";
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
  /** A sweep that is under way, which new cards wait for. */
  #swept = Promise.resolve();
  readonly element = div(
    "stage",
    this.#hands.holder,
    this.#hands.shoe,
    this.#shoeLine,
    div(
      "hands",
      this.#hands.elements[0],
      div("between", set(span(""), { hidden: true })),
      this.#hands.elements[1],
      this.#interlude,
    ),
    div("calls", this.#call, this.#win.element),
  );

  /** Where lost chips go and won chips come from. */
  get dealer(): Element {
    return this.#shoeLine;
  }

  /** Clears the felt for the round with that number in that shoe. */
  clear(shoe: number, round: number, atOnce: boolean): void {
    this.#swept = this.#swept.then(() => this.#hands.sweep(atOnce));
    this.#win.show([]);
    this.#say("betting", baccaratText().phases.betting);
    fill(this.#shoeLine, span("", baccaratText().shoeAndRound(shoe, round)));
  }

  async deal(round: SoloRound, atOnce: boolean): Promise<void> {
    const { draws, phases, lastRound } = baccaratText();
    this.clear(round.shoe, round.in_shoe, atOnce);
    this.#say("dealing", phases.dealing);
    await this.#swept;
    const laid = {
      player: { cards: round.player.cards.slice(0, 2) },
      banker: { cards: round.banker.cards.slice(0, 2) },
    };
    await this.#hands.show(laid, undefined, atOnce);
    for (const side of sides.filter((each) => round[each].cards.length > 2)) {
      this.#say("dealing", draws[side]);
      if (!atOnce) await pause(beforeThirdCard);
      laid[side] = round[side];
      await this.#hands.show(laid, undefined, atOnce);
    }
    await this.#hands.show(round, round.winner, atOnce);
    this.#say("paid", resultOf(round.winner, round), round.winner);
    this.#win.show(round.bets);
    if (round.ended_shoe) this.#shoeLine.append(span("cut-card", lastRound));
  }

  async shuffle(shoe: number): Promise<void> {
    this.clear(shoe, 1, false);
    this.#say("shuffling", baccaratText().phases.shuffling);
    fill(this.#interlude, div("shuffle", ...backs(10)));
    play("shuffle");
    await pause(shuffleTime);
    fill(this.#interlude);
  }

  #say(phase: string, call: string, winner?: string): void {
    set(this.element, { "data-phase": phase });
    write(set(this.#call, { "data-winner": winner }), call);
  }
}
