import "./bonus.css";
import { showBubble } from "../../kit/bubble.ts";
import { cardBacks, playingCard, turnCard } from "../../kit/card.ts";
import { div, html, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { type JackpotMeters, type Level, levelName, suitOf } from "../../kit/jackpot.ts";
import { pause } from "../../kit/motion.ts";
import { playSound, speak } from "../../kit/sound.ts";
import { type Cents, cents, money } from "../../locales/format.ts";
import type { Move } from "../../model/move.ts";
import { explain } from "../../net/api.ts";
import type { SoloBonus, SoloCommand, SoloPick } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { text } from "./locales/text.ts";
import { showPrize } from "./prize.ts";

const cardCount = 12;
/** How long the three matching cards stay visible before the prize covers them, in milliseconds. */
const beforePrize = 900;

/**
 * The jackpot's bonus game, which covers the table. The player turns over twelve cards one by one until three have the
 * same suit.
 */
export class BonusGame {
  readonly element = html("section", { class: "bonus-game", "aria-label": text().bonusTitle, hidden: true });
  readonly #host: TableHost;
  readonly #meters: JackpotMeters;
  readonly #covered: HTMLElement[];
  readonly #onLeave: () => void;
  #cards: HTMLButtonElement[] = [];
  #turned: SoloPick[] = [];
  #won = false;
  /** The positions of the picks that the server has not answered yet. */
  readonly #picked = new Set<number>();

  constructor(host: TableHost, meters: JackpotMeters, covered: HTMLElement[], onLeave: () => void) {
    this.#onLeave = onLeave;
    this.#host = host;
    this.#meters = meters;
    this.#covered = covered;
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  /** Turns the cards that were picked since the last drawing. After the third match, it leaves them in view for a moment. */
  async animate(bonus: SoloBonus | undefined): Promise<void> {
    if (!bonus || !this.isOpen || this.#isAnother(bonus)) return;
    for (const pick of bonus.picks.slice(this.#turned.length)) {
      playSound("card");
      await turnCard(this.#lay(pick), 420);
      this.#countMatches(pick);
    }
    if (!bonus.level || this.#won) return;
    this.#markMatches(bonus.level);
    await pause(beforePrize);
  }

  /** Shows the bonus game's state. It stays closed for a bonus that was already won when this screen first saw it. */
  draw(bonus: SoloBonus | undefined, isQuiet: boolean): void {
    if (!bonus) {
      if (this.isOpen) this.#cover(false);
      return;
    }
    if (!bonus.level && (!this.isOpen || this.#isAnother(bonus))) this.#open(isQuiet);
    if (!this.isOpen) return;
    for (const pick of bonus.picks.slice(this.#turned.length)) {
      this.#lay(pick);
      this.#countMatches(pick);
    }
    if (bonus.level && !this.#won) this.#celebrate(bonus.level, cents(bonus.prize));
  }

  /**
   * Reports whether this is a different bonus from the one on screen, by comparing the times of their picks. During an
   * animation the screen has turned more cards than the model has picks, so those extra cards are not compared.
   */
  #isAnother({ picks }: SoloBonus): boolean {
    if (this.#won && picks.length < this.#turned.length) return true;
    return picks.some((pick, i) => i < this.#turned.length && pick.at !== this.#turned[i]?.at);
  }

  /** Shows or hides the bonus game. The table below it takes no input while it is covered. */
  #cover(covers: boolean): void {
    setAttributes(this.element, { hidden: !covers, "data-level": false });
    for (const part of this.#covered) part.inert = covers;
    this.#meters.showMatches(covers ? [] : undefined);
  }

  #open(isSilent: boolean): void {
    const { bonusTitle, pickHint, faceDown, drawnNote } = text();
    this.#turned = [];
    this.#won = false;
    this.#cards = cardBacks(cardCount).map((back, position) =>
      html(
        "button",
        { type: "button", "aria-label": faceDown(position + 1), onclick: () => this.#pick(position) },
        back,
      ),
    );
    const heading = html("h2", { tabindex: -1 }, bonusTitle);
    setChildren(
      this.element,
      heading,
      html("p", {}, pickHint),
      div("bonus-cards", div("", ...this.#cards)),
      html("small", {}, drawnNote),
    );
    this.#cover(true);
    // The heading takes the focus. If a card did, another press of the key that dealt would pick it.
    heading.focus();
    this.#host.announce(`${bonusTitle}. ${pickHint}`);
    if (!isSilent) playSound("bonus");
  }

  async #pick(position: number): Promise<void> {
    if (this.#picked.has(position) || this.#won || this.#turned.some((pick) => pick.position === position)) return;
    this.#picked.add(position);
    const move: Move<SoloCommand> = { type: "pick", position };
    const problem = await this.#host.send(move);
    this.#picked.delete(position);
    // A quick player may tap another card after the winning one. That refusal is not worth showing.
    if (problem && problem.code !== "no_bonus") {
      showBubble(this.#cards[position] ?? this.element, explain(problem, text().refusals));
    }
  }

  /** Puts a picked card face up, and returns it. */
  #lay(pick: SoloPick): HTMLElement {
    const card = playingCard(`A${suitOf(pick.suit)}`);
    const button = this.#cards[pick.position] ?? span("");
    this.#turned.push(pick);
    setAttributes(button, { "data-level": pick.suit, "aria-disabled": "true" });
    setChildren(button, card);
    return card;
  }

  #countMatches(pick: SoloPick): void {
    const suits = this.#turned.map(({ suit }) => suit);
    const label = text().matches(levelName(pick.suit), suits.filter((suit) => suit === pick.suit).length);
    this.#cards[pick.position]?.setAttribute("aria-label", label);
    this.#meters.showMatches(suits);
    this.#host.announce(label);
  }

  #markMatches(level: Level): void {
    for (const card of this.#cards) {
      setAttributes(card, { "data-matched": card.dataset.level === level, "data-spent": true });
    }
  }

  #celebrate(level: Level, prize: Cents): void {
    this.#won = true;
    this.#markMatches(level);
    setAttributes(this.element, { "data-level": level });
    showPrize(this.element, level, prize, () => {
      this.#cover(false);
      this.#onLeave();
    });
    const title = text().levelWon(levelName(level));
    this.#host.announce(`${title} ${money(prize)}`);
    playSound("jackpot");
    speak(title);
  }
}
