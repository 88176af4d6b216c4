import { showBubble } from "../../kit/bubble.ts";
import { chipsFor } from "../../kit/chip.ts";
import { playSound } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { BetButtons, ChipRack, type Control, chipTray } from "../../kit/tray.ts";
import { cents } from "../../locales/format.ts";
import { heldOn } from "../../model/chips.ts";
import type { Move } from "../../model/move.ts";
import { parseStakes, type Stakes, totalStake, wireStakes } from "../../model/stakes.ts";
import { isAwaiting, takesBets } from "../../model/table.ts";
import { winMeter } from "../../model/win.ts";
import { localProblem } from "../../net/api.ts";
import type { DiceCommand } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { showRefusal } from "../refusal.ts";
import { explainRefusal } from "./calls.ts";
import { text } from "./locales/text.ts";
import { chipsOnFelt, type DiceModel, hasFreeSeat, ownView, ridingStake, shownTable } from "./model.ts";
import { SideBets } from "./sides.ts";
import { type DiceTable, isMain, whiteBets } from "./table.ts";
import { Track } from "./track.ts";

/**
 * Handles the player's betting. One tap on an odds field joins the main game: it takes a seat, and places the base
 * stake and the chip.
 */
export class Betting {
  readonly track: Track;
  readonly sideBets: SideBets;
  readonly tray: HTMLElement;
  readonly #rack: ChipRack;
  readonly #buttons = new BetButtons((control, button) => void this.#use(control, button));
  readonly #host: TableHost;
  #model: DiceModel | undefined;

  constructor(table: DiceTable, host: TableHost) {
    this.#host = host;
    this.track = new Track(table.rules, (bet) => void this.#tap(bet));
    this.sideBets = new SideBets(table.rules, (bet) => void this.#tap(bet));
    this.#rack = new ChipRack(chipsFor(cents(table.min_bet), cents(table.max_bet)));
    this.tray = chipTray(this.#rack, this.#buttons);
  }

  render(model: DiceModel, isQuiet: boolean): void {
    this.#model = model;
    const table = shownTable(model);
    const you = ownView(model);
    const { accepted, unanswered } = chipsOnFelt(model);
    this.track.show(table, isQuiet);
    this.sideBets.show(table);
    for (const [bet, spot] of [...this.track.spots, ...this.sideBets.spots]) {
      spot.showStake(accepted.get(bet) ?? 0, unanswered.get(bet) ?? 0, isQuiet ? undefined : this.#rack.picked);
    }
    const isOpen = takesBets(model);
    const staked = [...Object.keys(you.bets), ...unanswered.keys()];
    const canDouble = staked.some((bet) => !isMain(bet) || !table.view.series.started);
    const canRebet = you.can_rebet || (you.can_rejoin === true && hasFreeSeat(table));
    this.#buttons.allow({
      undo: isOpen && (you.can_undo || unanswered.size > 0),
      double: isOpen && canDouble && !isAwaiting(model, "double"),
      rebet: isOpen && canRebet && !isAwaiting(model, "rebet", "join"),
    });
    this.sideBets.offerTakeDown(whiteBets.some((bet) => bet in you.bets));
    this.#host.showMeters(totalStake(parseStakes(you.bets)) + ridingStake(you), winMeter(model));
  }

  /**
   * Sends a move, and resolves to whether it was accepted. A refusal is shown at the bet that it names, or else at
   * `at`.
   */
  async send(move: Move<DiceCommand>, at: Element, chips?: Stakes): Promise<boolean> {
    const problem = await this.#host.send(move, chips);
    const area = this.areaOf(problem?.bet);
    // On a small screen, the area may be in the part of the board that is hidden.
    if (problem) showRefusal(area?.clientWidth ? area : at, explainRefusal(problem));
    return !problem;
  }

  areaOf(bet = ""): Element | undefined {
    return (this.track.spots.get(bet) ?? this.sideBets.spots.get(bet))?.button;
  }

  async #tap(bet: string): Promise<void> {
    const model = this.#model;
    const area = this.areaOf(bet);
    if (!model || !area) return;
    if (this.sideBets.takingDown && whiteBets.includes(bet)) return this.#takeDown(model, bet, area);
    const { limits, board } = model.table.rules.terms;
    const joins = isMain(bet) && takesBets(model) && !model.table.view.series.started;
    if (joins && bet === "base") {
      return showRefusal(area, explainRefusal({ ...localProblem("compulsory_pair"), limit: board.base_stake }));
    }
    const picked = this.#rack.value;
    const amount = Math.min(picked, cents(limits[bet]?.max));
    const chips: Stakes = new Map([[bet, amount]]);
    if (joins && heldOn(chipsOnFelt(model), "base") === 0) chips.set("base", cents(board.base_stake));
    if (joins || (takesBets(model) && !isMain(bet))) playSound("chip");
    const isTaken = await this.send({ type: joins ? "join" : "bet", bets: wireStakes(chips) }, area, chips);
    if (isTaken) tellIfCapped(area, picked, amount);
  }

  /** Takes the picked chip off a white field, or the whole stake if less than the minimum would be left. */
  async #takeDown(model: DiceModel, bet: string, area: Element): Promise<void> {
    const held = heldOn(chipsOnFelt(model), bet);
    if (held === 0) return;
    const picked = this.#rack.value;
    const least = cents(model.table.rules.terms.limits[bet]?.min);
    const amount = held - picked < least ? held : picked;
    const isTaken = await this.send({ type: "take-down", bets: wireStakes(new Map([[bet, amount]])) }, area);
    if (isTaken) playSound("chip");
  }

  /**
   * Handles Undo, Clear, Double and Rebet. If the table has freed the player's seat, Rebet takes one again. If no seat is
   * free, it repeats only the side bets, and says so.
   */
  async #use(control: Control, button: HTMLElement): Promise<void> {
    const model = this.#model;
    if (!model) return;
    const needsSeat = control === "rebet" && ownView(model).can_rejoin === true;
    const rejoins = needsSeat && hasFreeSeat(model.table);
    if (!(await this.send({ type: rejoins ? "join" : control }, button))) return;
    playSound(control === "undo" ? "chip" : "chips");
    if (needsSeat && !rejoins) showBubble(button, text().mainLeftOut);
  }
}
