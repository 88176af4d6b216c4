import "./bonus.css";
import { bubble } from "../../kit/bubble.ts";
import { backs, playingCard, turn } from "../../kit/card.ts";
import { div, fill, html, set, span, write } from "../../kit/dom.ts";
import { type JackpotMeters, type Level, levelName, suitOf } from "../../kit/jackpot.ts";
import { countUp, pause } from "../../kit/motion.ts";
import { play, speak } from "../../kit/sound.ts";
import { type Cents, cents, money } from "../../locales/format.ts";
import type { Move } from "../../model/table.ts";
import { explain } from "../../net/api.ts";
import type { SoloBonus, SoloCommand, SoloPick } from "../../wire.ts";
import type { Place } from "../game.ts";
import { text } from "./locales/text.ts";

const cardCount = 12;
const coinCount = 36;
/** How long the three that match stay in sight before the prize covers them. */
const beforePrize = 900;

/** The twelve cards of the jackpot, over the table. */
export class BonusGame {
  readonly element = html("section", { class: "bonus-game", "aria-label": text().bonusTitle, hidden: true });
  readonly #place: Place;
  readonly #meters: JackpotMeters;
  readonly #covered: HTMLElement[];
  readonly #left: () => void;
  #cards: HTMLButtonElement[] = [];
  #turned: SoloPick[] = [];
  #won = false;
  /** The picks that are on their way. */
  readonly #picked = new Set<number>();

  constructor(place: Place, meters: JackpotMeters, covered: HTMLElement[], left: () => void) {
    this.#left = left;
    this.#place = place;
    this.#meters = meters;
    this.#covered = covered;
  }

  /** A bonus that was won before this screen saw it is history. */
  async show(bonus: SoloBonus | undefined, atOnce: boolean): Promise<void> {
    if (!bonus) return this.#cover(false);
    const isAnother = this.#turned.some((pick, i) => pick.at !== bonus.picks[i]?.at);
    if (!bonus.level && (this.element.hidden || isAnother)) this.#open(atOnce);
    if (this.element.hidden) return;
    for (const pick of bonus.picks.slice(this.#turned.length)) await this.#turn(pick, atOnce);
    if (bonus.level && !this.#won) await this.#celebrate(bonus.level, cents(bonus.prize), atOnce);
  }

  #cover(covers: boolean): void {
    set(this.element, { hidden: !covers, "data-level": false });
    for (const part of this.#covered) part.inert = covers;
    this.#meters.showMatches(covers ? [] : undefined);
  }

  #open(quietly: boolean): void {
    const { bonusTitle, pickHint, faceDown, drawnNote } = text();
    this.#turned = [];
    this.#won = false;
    this.#cards = backs(cardCount).map((back, position) =>
      html(
        "button",
        { type: "button", "aria-label": faceDown(position + 1), onclick: () => this.#pick(position) },
        back,
      ),
    );
    const heading = html("h2", { tabindex: -1 }, bonusTitle);
    fill(
      this.element,
      heading,
      html("p", {}, pickHint),
      div("bonus-cards", div("", ...this.#cards)),
      html("small", {}, drawnNote),
    );
    this.#cover(true);
    // Not a card: the key that was dealing must not go on to pick.
    heading.focus();
    this.#place.announce(`${bonusTitle}. ${pickHint}`);
    if (!quietly) play("bonus");
  }

  async #pick(position: number): Promise<void> {
    if (this.#picked.has(position) || this.#won || this.#turned.some((pick) => pick.position === position)) return;
    this.#picked.add(position);
    const move: Move<SoloCommand> = { type: "pick", position };
    const problem = await this.#place.send(move);
    this.#picked.delete(position);
    // A quick player may have tapped one card more than it took.
    if (problem && problem.code !== "no_bonus")
      bubble(this.#cards[position] ?? this.element, explain(problem, text().refusals));
  }

  async #turn(pick: SoloPick, atOnce: boolean): Promise<void> {
    const [button, card] = [this.#cards[pick.position] ?? span(""), playingCard(`A${suitOf(pick.suit)}`)];
    this.#turned.push(pick);
    const suits = this.#turned.map(({ suit }) => suit);
    const said = text().matches(levelName(pick.suit), suits.filter((suit) => suit === pick.suit).length);
    fill(set(button, { "data-level": pick.suit, "aria-disabled": "true", "aria-label": said }), card);
    if (!atOnce) {
      play("card");
      await turn(card, 420);
    }
    this.#meters.showMatches(suits);
    this.#place.announce(said);
  }

  async #celebrate(level: Level, prize: Cents, atOnce: boolean): Promise<void> {
    this.#won = true;
    for (const card of this.#cards) set(card, { "data-matched": card.dataset.level === level, "data-spent": true });
    if (!atOnce) await pause(beforePrize);
    const [title, amount] = [text().levelWon(levelName(level)), html("b")];
    const leave = (): void => {
      this.#cover(false);
      this.#left();
    };
    const onward = html("button", { type: "button", class: "button primary", onclick: leave }, text().playOn);
    const match = [1, 2, 3].map(() => playingCard(`A${suitOf(level)}`));
    const coins = Array.from({ length: coinCount }, (_, i) => coin(i));
    this.element.append(
      div("coins", ...coins),
      div("bonus-prize", div("bonus-match", ...match), html("h3", {}, title), amount, onward),
    );
    set(this.element, { "data-level": level });
    onward.focus();
    this.#place.announce(`${title} ${money(prize)}`);
    this.#place.showMeters(0, prize);
    play("jackpot");
    speak(title);
    await countUp(0, prize, 1400, (shown) => write(amount, money(shown)));
  }
}

function coin(number: number): HTMLElement {
  const element = span("");
  element.style.setProperty("--across", String((number * 0.618) % 1));
  element.style.setProperty("--late", String(number / coinCount));
  return element;
}
