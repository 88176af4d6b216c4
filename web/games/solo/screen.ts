import "../baccarat/screen.css";
import "./screen.css";
import { showBubble } from "../../kit/bubble.ts";
import { div, setAttributes } from "../../kit/dom.ts";
import { JackpotMeters, type Level, levelName } from "../../kit/jackpot.ts";
import { pause } from "../../kit/motion.ts";
import { RoadsBoard } from "../../kit/roads/board.ts";
import { playSound, speak } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { type Cents, cents, money, sum } from "../../locales/format.ts";
import { type Stakes, wireStakes } from "../../model/stakes.ts";
import type { Move } from "../../model/table.ts";
import { winOf } from "../../model/win.ts";
import type { Problem, SoloCommand, SoloRound, SoloRules, SoloView, Table } from "../../wire.ts";
import { handsInWords, resultOf } from "../baccarat/calls.ts";
import { Layout } from "../baccarat/layout.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { announceWin } from "../baccarat/plaque.ts";
import { chipsOf, explainRefusal } from "../baccarat/table.ts";
import type { Screen, TableHost } from "../game.ts";
import { BonusGame } from "./bonus.ts";
import { type Control, Controls } from "./controls.ts";
import { text } from "./locales/text.ts";
import { Slip } from "./slip.ts";
import { Stage } from "./stage.ts";
import { asSoloTable } from "./table.ts";

/** How long a round's result stays visible before its bonus game covers it, in milliseconds. */
const beforeBonus = 1600;
const afterBonus = 400;

const stakesOf = (round: SoloRound | undefined): Stakes =>
  new Map(round?.bets.map(({ bet, stake }) => [bet, cents(stake)]));

export class SoloScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #stage = new Stage();
  readonly #roads = new RoadsBoard(false);
  readonly #layout: Layout;
  readonly #controls: Controls;
  readonly #slip: Slip;
  readonly #bonus: BonusGame;
  #view: SoloView | undefined;
  /** The round whose cards are on the felt. */
  #onFelt: SoloRound | undefined;
  /** Counts the things in progress, such as a request, a deal or a shuffle. The controls are disabled until it is 0. */
  #waits = 0;

  constructor(rules: SoloRules, host: TableHost) {
    super();
    this.className = "baccarat-table";
    this.#host = host;
    this.#slip = new Slip(rules, () => host.balance.value);
    this.#layout = new Layout(rules, (bet) => this.#tap(bet));
    this.#controls = new Controls(
      chipsOf(rules),
      (control, button) => this.#use(control, button),
      (bet) => this.#select(bet),
    );
    const meters = new JackpotMeters(host.jackpot);
    const table = [this.#stage.element, this.#layout.element, this.#controls.element, this.#roads];
    this.#bonus = new BonusGame(host, meters, table, () => this.#playOn());
    this.append(meters, div("felt"), ...table, this.#bonus.element);
  }

  async show(table: Table, skipAnimation: boolean): Promise<void> {
    const { view } = asSoloTable(table);
    const before = this.#view;
    const { round, bonus } = view.latest;
    this.#view = view;
    const isNewRound = before && round && round.number !== before.latest.round?.number;
    // A returning player is shown their last round, in case they left before they saw it.
    const isOnFelt = round && !before && (round.shoe === view.shoe.number || table.phase === "bonus");
    if (isNewRound || isOnFelt) await this.#waitFor(this.#showRound(round, skipAnimation));
    else if (view.shoe.number !== before?.shoe.number) await this.#waitFor(this.#changeShoe(skipAnimation));
    // The pause before the bonus is not awaited, so the round's winnings reach the balance meter meanwhile.
    if (isNewRound && bonus && !skipAnimation) {
      const opening = pause(beforeBonus).then(() => this.#showBonus(false));
      void this.#waitFor(opening);
    } else {
      await this.#showBonus(skipAnimation);
    }
    if (!before && bonus?.level) this.#showEarlierJackpot(bonus.level, cents(bonus.prize));
  }

  /** Does nothing, because a private table's view already has all of the player's state. */
  showOwn(): void {}

  #showBonus(skipAnimation: boolean): Promise<void> {
    return this.#bonus.show(this.#view?.latest.bonus, skipAnimation);
  }

  #showEarlierJackpot(level: Level, prize: Cents): void {
    this.#host.showMeters(0, prize);
    showBubble(this.#host.balanceMeter, `${text().levelWon(levelName(level))}: ${money(prize)}`, 7000);
  }

  /**
   * Returns to the table after the bonus. Input is blocked briefly, so that a double tap on "Play on" does not place a
   * chip.
   */
  #playOn(): void {
    this.#clearFelt(true);
    void this.#waitFor(pause(afterBonus));
    this.querySelector<HTMLElement>('[data-control="rebet"]')?.focus();
  }

  async #waitFor(work: Promise<void>): Promise<void> {
    this.#waits++;
    this.#draw();
    await work;
    this.#waits--;
    this.#draw();
  }

  async #showRound(round: SoloRound, skipAnimation: boolean): Promise<void> {
    const roadsBefore = this.#roads.marks;
    const stakes = stakesOf(round);
    this.#onFelt = round;
    this.#slip.remove();
    this.#layout.show("dealing", []);
    this.#layout.showStakes(new Map());
    this.#layout.showStakes(stakes);
    this.#host.showMeters(sum([...stakes.values()]), 0);
    await this.#stage.deal(round, skipAnimation);
    // After a shoe's last round, the view already has the next shoe's empty roads. We keep showing the old ones.
    this.#roads.show([round.ended_shoe ? [...roadsBefore, round.mark] : (this.#view?.roads ?? [])]);
    this.#layout.show("betting", round.winning_bets);
    this.#host.showMeters(sum([...stakes.values()]), winOf(round.bets).meterAmount);
    const result = resultOf(round.winner, round);
    this.#host.announce(`${handsInWords(round)} ${result}`);
    announceWin(round.bets, this.#host, skipAnimation);
    if (round.ended_shoe) this.#host.announce(baccaratText().cutCardCall);
    if (!skipAnimation) speak(result);
    const paid = this.#layout.settle(round.bets, this.#stage.dealer, this.#host.balanceMeter);
    void paid.then(() => {
      if (this.#onFelt === round) this.#layout.showStakes(new Map());
    });
  }

  async #changeShoe(skipAnimation: boolean): Promise<void> {
    this.#clearFelt(skipAnimation);
    if (skipAnimation) return;
    this.#host.announce(baccaratText().phases.shuffling);
    await this.#stage.shuffle(this.#view?.shoe.number ?? 0);
    this.#clearFelt(true);
  }

  #clearFelt(skipAnimation: boolean): void {
    const roads = this.#view?.roads ?? [];
    this.#onFelt = undefined;
    this.#stage.clear(this.#view?.shoe.number ?? 0, roads.length + 1, skipAnimation);
    this.#roads.show([roads]);
    this.#layout.show("betting", []);
    this.#layout.showStakes(new Map());
  }

  #draw(source?: Element): void {
    const { stakes, selected, total } = this.#slip;
    const hasPlayed = this.#view?.latest.round !== undefined;
    this.#controls.allow((control) => {
      if (this.#waits > 0) return false;
      if (control === "shuffle") return true;
      return control === "rebet" ? hasPlayed : total > 0;
    });
    this.#controls.showSelection([...stakes.keys()], selected);
    for (const spot of this.querySelectorAll<HTMLElement>(".spot")) {
      setAttributes(spot, { "data-selected": spot.dataset.bet === selected });
    }
    if (this.#onFelt) return;
    this.#layout.showStakes(stakes, source);
    this.#host.showMeters(total, 0);
  }

  #tap(bet: string): void {
    const before = this.#slip.total;
    const picked = this.#controls.rack.value;
    this.#change(() => this.#slip.place(bet, picked), this);
    if (this.#slip.total > before) tellIfCapped(this.#layout.areaOf(bet), picked, this.#slip.total - before);
  }

  #select(bet: string): void {
    this.#slip.selected = bet;
    this.#draw();
  }

  #change(change: () => Problem | undefined, at: Element): void {
    if (this.#waits) return;
    const problem = change();
    if (problem) this.#refuse(problem, at);
    else playSound("chip");
    if (this.#onFelt && !problem) this.#clearFelt(false);
    this.#draw(this.#controls.rack.picked);
  }

  #use(control: Control, button: HTMLElement): void {
    const slip = this.#slip;
    const send = async (move: Move<SoloCommand>): Promise<void> => {
      const problem = await this.#host.send(move);
      if (problem) this.#refuse(problem, button);
    };
    const actions: Record<Control, () => unknown> = {
      deal: () => this.#waitFor(send({ type: "deal", bets: wireStakes(slip.stakes) })),
      shuffle: () => this.#waitFor(send({ type: "shuffle" })),
      rebet: () => this.#change(() => slip.replace(stakesOf(this.#view?.latest.round)), button),
      double: () => this.#change(() => slip.double(), button),
      clear: () => this.#change(() => slip.remove(), button),
      "double-one": () => this.#change(() => slip.double(slip.selected), button),
      "remove-one": () => this.#change(() => slip.remove(slip.selected), button),
    };
    actions[control]();
  }

  #refuse(problem: Problem, otherwise: Element): void {
    playSound("refusal");
    showBubble(this.#layout.reveal(problem.bet) ?? otherwise, explainRefusal(problem, text().refusals));
  }
}

customElements.define("solo-screen", SoloScreen);
