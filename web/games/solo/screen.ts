import "../baccarat/screen.css";
import "./screen.css";
import { bubble } from "../../kit/bubble.ts";
import { div, set } from "../../kit/dom.ts";
import { JackpotMeters, type Level, levelName } from "../../kit/jackpot.ts";
import { pause } from "../../kit/motion.ts";
import { RoadsBoard } from "../../kit/roads/board.ts";
import { play, speak } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { type Cents, cents, money, sum } from "../../locales/format.ts";
import { type Stakes, written } from "../../model/stakes.ts";
import type { Move } from "../../model/table.ts";
import { winOf } from "../../model/win.ts";
import type { Problem, SoloCommand, SoloRound, SoloRules, SoloView, Table } from "../../wire.ts";
import { handsInWords, resultOf } from "../baccarat/calls.ts";
import { Layout } from "../baccarat/layout.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { announceWin } from "../baccarat/plaque.ts";
import { chipsOf, explainRefusal } from "../baccarat/table.ts";
import type { Place, Screen } from "../game.ts";
import { BonusGame } from "./bonus.ts";
import { type Control, Controls } from "./controls.ts";
import { text } from "./locales/text.ts";
import { Slip } from "./slip.ts";
import { Stage } from "./stage.ts";
import { soloTable } from "./table.ts";

/** How long a round's result stays in sight before its bonus covers it. */
const beforeBonus = 1600;
const afterBonus = 400;

const stakesOf = (round: SoloRound | undefined): Stakes =>
  new Map(round?.bets.map(({ bet, stake }) => [bet, cents(stake)]));

export class SoloScreen extends HTMLElement implements Screen {
  readonly #place: Place;
  readonly #stage = new Stage();
  readonly #roads = new RoadsBoard(false);
  readonly #layout: Layout;
  readonly #controls: Controls;
  readonly #slip: Slip;
  readonly #bonus: BonusGame;
  #view: SoloView | undefined;
  /** The round whose cards are on the felt. */
  #onFelt: SoloRound | undefined;
  /** Counts what the player must wait for: an answer, the cards, a shuffle or a bonus. */
  #waits = 0;

  constructor(rules: SoloRules, place: Place) {
    super();
    this.className = "baccarat-table";
    this.#place = place;
    this.#slip = new Slip(rules, () => place.balance.value);
    this.#layout = new Layout(rules, (bet) => this.#tap(bet));
    this.#controls = new Controls(
      chipsOf(rules),
      (control, button) => this.#use(control, button),
      (bet) => this.#select(bet),
    );
    const meters = new JackpotMeters(place.jackpot);
    const table = [this.#stage.element, this.#layout.element, this.#controls.element, this.#roads];
    this.#bonus = new BonusGame(place, meters, table, () => this.#playOn());
    this.append(meters, div("felt"), ...table, this.#bonus.element);
  }

  async show(table: Table, atOnce: boolean): Promise<void> {
    const [{ view }, before] = [soloTable(table), this.#view];
    const { round, bonus } = view.latest;
    this.#view = view;
    const isNewRound = before && round && round.number !== before.latest.round?.number;
    // Whoever comes back finds their last round on the felt, in case they left before they saw it.
    const isOnFelt = round && !before && (round.shoe === view.shoe.number || table.phase === "bonus");
    if (isNewRound || isOnFelt) await this.#waitFor(this.#playOut(round, atOnce));
    else if (view.shoe.number !== before?.shoe.number) await this.#waitFor(this.#changeShoe(atOnce));
    // The round's winnings reach the balance while the bonus is still to come.
    if (isNewRound && bonus && !atOnce) void this.#waitFor(pause(beforeBonus).then(() => this.#showBonus(false)));
    else await this.#showBonus(atOnce);
    if (!before && bonus?.level) this.#recall(bonus.level, cents(bonus.prize));
  }

  /** The view of a private game has all of the player's own part. */
  showOwn(): void {}

  #showBonus(atOnce: boolean): Promise<void> {
    return this.#bonus.show(this.#view?.latest.bonus, atOnce);
  }

  #recall(level: Level, prize: Cents): void {
    this.#place.showMeters(0, prize);
    bubble(this.#place.purse, `${text().levelWon(levelName(level))}: ${money(prize)}`, 7000);
  }

  /** The second tap of a double tap on Play on must not place a chip. */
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

  async #playOut(round: SoloRound, atOnce: boolean): Promise<void> {
    const roadsBefore = this.#roads.marks;
    const stakes = stakesOf(round);
    this.#onFelt = round;
    this.#slip.remove();
    this.#layout.show("dealing", []);
    this.#layout.showStakes(new Map());
    this.#layout.showStakes(stakes);
    this.#place.showMeters(sum([...stakes.values()]), 0);
    await this.#stage.deal(round, atOnce);
    // A shoe's roads stay in sight with its last round.
    this.#roads.show([round.ended_shoe ? [...roadsBefore, round.mark] : (this.#view?.roads ?? [])]);
    this.#layout.show("betting", round.winning_bets);
    this.#place.showMeters(sum([...stakes.values()]), winOf(round.bets).metered);
    const result = resultOf(round.winner, round);
    this.#place.announce(`${handsInWords(round)} ${result}`);
    announceWin(round.bets, this.#place, atOnce);
    if (round.ended_shoe) this.#place.announce(baccaratText().cutCardCall);
    if (!atOnce) speak(result);
    const paid = this.#layout.settle(round.bets, this.#stage.dealer, this.#place.purse);
    void paid.then(() => this.#onFelt === round && this.#layout.showStakes(new Map()));
  }

  async #changeShoe(atOnce: boolean): Promise<void> {
    this.#clearFelt(atOnce);
    if (atOnce) return;
    this.#place.announce(baccaratText().phases.shuffling);
    await this.#stage.shuffle(this.#view?.shoe.number ?? 0);
    this.#clearFelt(true);
  }

  #clearFelt(atOnce: boolean): void {
    const roads = this.#view?.roads ?? [];
    this.#onFelt = undefined;
    this.#stage.clear(this.#view?.shoe.number ?? 0, roads.length + 1, atOnce);
    this.#roads.show([roads]);
    this.#layout.show("betting", []);
    this.#layout.showStakes(new Map());
  }

  #draw(source?: Element): void {
    const { stakes, selected, total } = this.#slip;
    const hasPlayed = this.#view?.latest.round !== undefined;
    this.#controls.allow(
      (control) => !this.#waits && (control === "shuffle" || (control === "rebet" ? hasPlayed : total > 0)),
    );
    this.#controls.showSelection([...stakes.keys()], selected);
    for (const spot of this.querySelectorAll<HTMLElement>(".spot"))
      set(spot, { "data-selected": spot.dataset.bet === selected });
    if (this.#onFelt) return;
    this.#layout.showStakes(stakes, source);
    this.#place.showMeters(total, 0);
  }

  #tap(bet: string): void {
    const [before, picked] = [this.#slip.total, this.#controls.rack.value];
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
    else play("chip");
    if (this.#onFelt && !problem) this.#clearFelt(false);
    this.#draw(this.#controls.rack.picked);
  }

  #use(control: Control, button: HTMLElement): void {
    const slip = this.#slip;
    const send = async (move: Move<SoloCommand>): Promise<void> => {
      const problem = await this.#place.send(move);
      if (problem) this.#refuse(problem, button);
    };
    const actions: Record<Control, () => unknown> = {
      deal: () => this.#waitFor(send({ type: "deal", bets: written(slip.stakes) })),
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
    play("refusal");
    bubble(this.#layout.reveal(problem.bet) ?? otherwise, explainRefusal(problem, text().refusals));
  }
}

customElements.define("solo-screen", SoloScreen);
