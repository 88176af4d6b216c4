import "../baccarat/screen.css";
import "./screen.css";
import { showBubble } from "../../kit/bubble.ts";
import { div } from "../../kit/dom.ts";
import { JackpotMeters, levelName, noJackpot } from "../../kit/jackpot.ts";
import { pause } from "../../kit/motion.ts";
import { RoadsBoard } from "../../kit/roads/board.ts";
import { speak } from "../../kit/sound.ts";
import { cents, money } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { chipsOf, noChips } from "../../model/chips.ts";
import { Signal } from "../../model/signal.ts";
import { totalStake } from "../../model/stakes.ts";
import { isAwaiting, type TableModel } from "../../model/table.ts";
import { wonAmount } from "../../model/win.ts";
import type { SoloRound, SoloRules, SoloView } from "../../wire.ts";
import { handsInWords, resultOf } from "../baccarat/calls.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { announceWin } from "../baccarat/plaque.ts";
import type { Screen, TableHost } from "../game.ts";
import { Betting } from "./betting.ts";
import { BonusGame } from "./bonus.ts";
import { text } from "./locales/text.ts";
import { roundOnFelt, shuffleAction, stakesOf } from "./model.ts";
import { SoloStage } from "./stage.ts";
import { asSoloTable } from "./table.ts";
import { markAsSeen } from "./unseen-jackpot.ts";

/** How long a round's result stays visible before its bonus game covers it, in milliseconds. */
const beforeBonus = 1600;
/** Input is blocked this long after the bonus, so that a double tap on "Play on" does not place a chip. */
const afterBonus = 400;

const viewOf = (model: TableModel): SoloView => asSoloTable(model.table).view;

export class SoloScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #stage = new SoloStage();
  readonly #roads = new RoadsBoard(false);
  readonly #jackpot = new Signal(noJackpot);
  readonly #betting: Betting;
  readonly #bonus: BonusGame;
  #model: TableModel | undefined;
  /** The number of the last round whose cards the player has cleared away. */
  #clearedRound = 0;
  /** The roads of a shoe that has just ended. The view has only those of the next one. */
  #endedRoads: string[] = [];
  /** While a deal or a shuffle is animated, the model still has the state before it, so `#draw` must not draw it. */
  #isPlaying = false;
  /** True during the short pauses before and after the bonus game, when the table takes no input. */
  #isPausing = false;

  constructor(rules: SoloRules, host: TableHost) {
    super();
    this.className = "baccarat-table";
    this.#host = host;
    this.#betting = new Betting(rules, host, {
      isBusy: () => !this.#model || this.#isPlaying || this.#isPausing || isAwaiting(this.#model, "deal", "shuffle"),
      lastStakes: () => stakesOf(this.#model && viewOf(this.#model).latest.round),
      onChange: (isAccepted) => this.#startNextRound(isAccepted),
      shuffle: (button) => void this.#shuffle(button),
    });
    const meters = new JackpotMeters(this.#jackpot);
    // While the jackpot is off the server sends no pools, so the meters would show nothing true.
    meters.style.visibility = rules.terms.jackpot.off ? "hidden" : "";
    const table = [this.#stage.element, this.#betting.layout.element, this.#betting.controls.element, this.#roads];
    this.#bonus = new BonusGame(host, meters, table, () => this.#playOn());
    this.append(meters, div("felt"), ...table, this.#bonus.element);
    if (rules.terms.jackpot.off) this.append(div("jackpot-off", words().jackpot.isOff));
  }

  async play(from: TableModel, to: TableModel): Promise<void> {
    const { latest, shoe } = viewOf(to);
    if (latest.round && latest.round.number !== viewOf(from).latest.round?.number) {
      await this.#playDeal(latest.round);
    } else if (shoe.number !== viewOf(from).shoe.number) {
      await this.#playShuffle(shoe.number);
    } else {
      await this.#bonus.animate(latest.bonus);
    }
  }

  render(model: TableModel, before: TableModel | undefined, isQuiet: boolean): void {
    this.#model = model;
    if (model.jackpot && model.jackpot !== this.#jackpot.value) this.#jackpot.value = model.jackpot;
    const { round, bonus } = viewOf(model).latest;
    const roundBefore = before && viewOf(before).latest.round;
    const isNewRound = before && round && round.number !== roundBefore?.number;
    if (isNewRound) {
      this.#betting.slip.remove();
      const earlier = round.in_shoe === viewOf(before).roads.length + 1 ? viewOf(before).roads : [];
      this.#endedRoads = earlier.length > 0 ? [...earlier, round.mark] : [];
      if (bonus && !isQuiet) void this.#pauseInput(beforeBonus);
    }
    this.#draw(isQuiet);
    if (isNewRound) this.#callResult(round, isQuiet);
    else if (before && round?.void_reason && !roundBefore?.void_reason) this.#tellVoid(round.void_reason);
    if (bonus?.level && markAsSeen(bonus) && !this.#bonus.isOpen) {
      this.#host.notify(`${text().levelWon(levelName(bonus.level))}: ${money(cents(bonus.prize))}`);
    }
  }

  #draw(isQuiet = false): void {
    this.#betting.drawControls();
    if (!this.#model || this.#isPlaying) return;
    const view = viewOf(this.#model);
    const round = roundOnFelt(view, this.#clearedRound);
    const { layout, slip, controls } = this.#betting;
    this.#stage.draw(view, round);
    this.#roads.show([round?.ended_shoe ? this.#endedRoads : view.roads]);
    layout.show({ phase: "betting", winning: round?.winning_bets ?? [], isClosed: () => false });
    const dealing = chipsOf(this.#model, new Map());
    const chips = dealing.unanswered.size > 0 ? dealing : { ...noChips, accepted: slip.stakes };
    layout.showChips(chips, isQuiet ? undefined : controls.rack.picked);
    if (!this.#isPausing) this.#bonus.draw(view.latest.bonus, isQuiet);
    const prize = this.#bonus.isOpen ? cents(view.latest.bonus?.prize) : 0;
    this.#host.showMeters(round ? totalStake(stakesOf(round)) : slip.total, prize || wonAmount(round?.bets ?? []));
  }

  async #playDeal(round: SoloRound): Promise<void> {
    const { layout } = this.#betting;
    const stakes = stakesOf(round);
    this.#bonus.draw(undefined, true);
    layout.clearLeaving();
    layout.show({ phase: "dealing", winning: [], isClosed: () => false });
    layout.showChips({ ...noChips, accepted: stakes });
    this.#host.showMeters(totalStake(stakes), 0);
    await this.#whilePlaying(this.#stage.deal(round));
  }

  async #playShuffle(shoe: number): Promise<void> {
    this.#startNextRound(true);
    this.#host.announce(baccaratText().phases.shuffling);
    await this.#whilePlaying(this.#stage.shuffle(shoe));
  }

  async #whilePlaying(animation: Promise<void>): Promise<void> {
    this.#isPlaying = true;
    this.#betting.drawControls();
    await animation;
    this.#isPlaying = false;
  }

  async #pauseInput(milliseconds: number): Promise<void> {
    this.#isPausing = true;
    this.#betting.drawControls();
    await pause(milliseconds);
    this.#isPausing = false;
    this.#draw();
  }

  #callResult(round: SoloRound, isQuiet: boolean): void {
    const result = resultOf(round.winner, round);
    this.#host.announce(`${handsInWords(round)} ${result}`);
    if (isQuiet) return;
    announceWin(round.bets, this.#host);
    if (round.ended_shoe) this.#host.announce(baccaratText().cutCardCall);
    speak(result);
    this.#betting.layout.settle(round.bets, this.#stage.dealer, this.#host.balanceMeter);
  }

  #tellVoid(reason: string): void {
    this.#betting.layout.clearLeaving();
    this.#host.notify(`${baccaratText().phases.void} · ${words().allStakesBack} · ${reason}`);
  }

  /** Draws the table. With `hasBegun`, the player has begun the next round, so the last one is cleared away first. */
  #startNextRound(hasBegun: boolean): void {
    const round = this.#model && roundOnFelt(viewOf(this.#model), this.#clearedRound);
    if (round && hasBegun) {
      this.#clearedRound = round.number;
      this.#betting.layout.clearLeaving();
      void this.#stage.sweep();
    }
    this.#draw();
  }

  async #shuffle(button: HTMLElement): Promise<void> {
    if (!this.#model) return;
    const view = viewOf(this.#model);
    const action = shuffleAction(view, roundOnFelt(view, this.#clearedRound));
    if (action === "shuffle") return this.#betting.send({ type: "shuffle" }, button);
    if (action === "keep-seed") return showBubble(button, text().seed.keptShoe);
    await this.#playShuffle(view.shoe.number);
    this.#draw();
  }

  #playOn(): void {
    this.#startNextRound(true);
    void this.#pauseInput(afterBonus);
    this.querySelector<HTMLElement>('[data-control="rebet"]')?.focus();
  }
}

customElements.define("solo-screen", SoloScreen);
