import "./screen.css";
import "./video.css";
import { div } from "../../kit/dom.ts";
import type { StudioPicture } from "../../kit/picture.ts";
import { playSound, speak } from "../../kit/sound.ts";
import { winInWords } from "../../kit/win-words.ts";
import { isAwaiting, newlySettled, type TableModel } from "../../model/table.ts";
import { winOf } from "../../model/win.ts";
import type { SettledBet } from "../../wire.ts";
import type { Screen, TableHost } from "../game.ts";
import { Betting } from "./betting.ts";
import { callOf, hintOf } from "./calls.ts";
import { Ladder } from "./ladder.ts";
import { asDiceModel, type DiceModel, isLadderClosed, ownView, shownTable } from "./model.ts";
import { payOut } from "./payout.ts";
import { Pit } from "./pit.ts";
import { Seats } from "./seats.ts";
import type { DiceTable } from "./table.ts";
import { BoardTabs } from "./tabs.ts";

export class DiceScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #betting: Betting;
  readonly #ladder = new Ladder((choice, button) => void this.#betting.send({ type: choice }, button));
  readonly #pit = new Pit(this.#ladder.element, (button) => void this.#throw(button));
  readonly #seats = new Seats((seat, button) => this.#tapSeat(seat, button));
  readonly #tabs = new BoardTabs(this);
  #model: DiceModel | undefined;

  constructor(table: DiceTable, host: TableHost, picture: StudioPicture) {
    super();
    this.#host = host;
    this.#betting = new Betting(table, host);
    const { track, sideBets, tray } = this.#betting;
    const board = [this.#tabs.element, track.element, sideBets.element];
    picture.hasNoRoomForTiming = true;
    this.append(div("felt"), picture.element, this.#seats.element, this.#pit.element, ...board, tray);
  }

  /** Rolls the dice of a new throw. The presenter draws nothing else until they rest, so nothing gives the throw away. */
  async play(from: TableModel, to: TableModel): Promise<void> {
    const before = asDiceModel(from);
    const { round, view } = asDiceModel(to).table;
    const wasThrown = round === before.table.round && before.table.view.throw.dice.length > 0;
    if (view.throw.dice.length > 0 && !wasThrown) await this.#pit.roll(before, view.throw.dice);
  }

  render(shown: TableModel, shownBefore: TableModel | undefined, isQuiet: boolean): void {
    const model = asDiceModel(shown);
    const before = shownBefore && asDiceModel(shownBefore);
    const you = ownView(model);
    this.#model = model;
    this.#betting.render(model, isQuiet);
    this.#tabs.render(model);
    this.#pit.render(model);
    this.#seats.show(model.table.view, you.seat);
    this.#ladder.show(model.table.rules, you, isLadderClosed(model));
    this.#callOut(model, before, isQuiet);
    if (!isQuiet) this.#settle(newlySettled(before, model), model.table.phase);
  }

  /** Throws the dice. If betting is still open, which the button allows only for a player who is alone, it ends it first. */
  async #throw(button: HTMLElement): Promise<void> {
    const isClosed = this.#model?.table.phase !== "betting" || (await this.#betting.send({ type: "ready" }, button));
    if (isClosed && this.#model?.table.phase === "throwing") await this.#betting.send({ type: "throw" }, button);
  }

  #tapSeat(seat: number, button: HTMLElement): void {
    const model = this.#model;
    if (!model || isAwaiting(model, "sit", "leave")) return;
    const isLeaving = model.table.view.seats.some((taken) => taken.seat === seat && taken.leaving);
    const leaves = seat === ownView(model).seat && !isLeaving;
    void this.#betting.send(leaves ? { type: "leave" } : { type: "sit", seat }, button);
  }

  #settle(bets: SettledBet[], phase: string): void {
    for (const settled of bets) {
      const area = this.#betting.track.payoutElement(settled.bet) ?? this.#betting.areaOf(settled.bet);
      // On a small screen, the area may be in the part of the board that is hidden.
      if (area?.getClientRects().length) void payOut(settled, area, this.#pit.dice, this.#host.balanceMeter);
    }
    const { returned, isGain } = winOf(bets);
    if (returned === 0) return;
    const { title, amount } = winInWords(bets);
    this.#host.announce(`${title} ${amount}`);
    // The win would cover the hint, which has the reason for the void.
    if (phase === "void") return;
    this.#pit.showWin(bets);
    playSound(isGain ? "win" : "chips");
  }

  /** Says what has changed, to screen readers and in the croupier's voice. */
  #callOut(model: DiceModel, before: DiceModel | undefined, isQuiet: boolean): void {
    const table = shownTable(model);
    const { series } = table.view;
    const seriesBefore = before?.table.view.series ?? series;
    if (series.over !== seriesBefore.over || series.field !== seriesBefore.field) {
      this.#host.announce(hintOf(table, ownView(model)));
    }
    const call = callOf(table, ownView(model));
    if (before && call === callOf(shownTable(before), ownView(before))) return;
    this.#host.announce(call);
    if (isQuiet) return;
    const windowOpens = table.phase === "betting" && !series.started;
    if (windowOpens) playSound("open");
    // Speaking at every betting window between throws would be constant, so only a new series and a result are spoken.
    if (table.automatic && (windowOpens || table.phase === "landed")) speak(call);
  }
}

customElements.define("dice-screen", DiceScreen);
